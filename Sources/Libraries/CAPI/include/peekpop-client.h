#pragma once

#include "peekpop-events.h"

G_BEGIN_DECLS

/**
 * PeekPopClient:
 *
 * A link to the daemon that outlives the daemon's absence and its restarts.
 *
 * It connects in the main context that was the thread's default when it was made, and no call blocks. It reports every
 * press, whichever app that is meant for. A press is [signal@Client::begin], then perhaps [signal@Client::peek], then
 * perhaps [signal@Client::pop], then exactly one [signal@Client::end], even if the daemon dies.
 *
 * To peek at something in a view, use a [class@Controller].
 */
#define PEEKPOP_TYPE_CLIENT (peekpop_client_get_type())
G_DECLARE_FINAL_TYPE(PeekPopClient, peekpop_client, PEEKPOP, CLIENT, GObject)

/**
 * peekpop_client_new:
 *
 * Makes a client. A missing daemon is no error.
 *
 * Returns: (transfer full): the client
 */
PeekPopClient *peekpop_client_new(void);

/**
 * peekpop_client_get_default:
 *
 * Gets the client that controllers share unless they are given another. It lasts as long as the process.
 *
 * Returns: (transfer none): the client
 */
PeekPopClient *peekpop_client_get_default(void);

/**
 * peekpop_client_get_connected:
 * @self: a client
 *
 * Gets whether the daemon has answered, and is still there.
 *
 * Returns: whether it is connected
 */
gboolean peekpop_client_get_connected(PeekPopClient *self);

/**
 * peekpop_client_list_devices:
 * @self: a client
 *
 * Lists the devices that the daemon has announced.
 *
 * Returns: (transfer full) (element-type PeekPopDevice): the devices
 */
GList *peekpop_client_list_devices(PeekPopClient *self);

/**
 * peekpop_client_claim:
 * @self: a client
 * @press: a press that has begun
 * @silent: whether to keep the pad from ticking at the peek and the pop
 *
 * Says that this app handles a press, so that desktop-wide bindings skip it.
 *
 * Nothing happens for a press that has ended. A [class@Controller] claims its presses by itself.
 */
void peekpop_client_claim(PeekPopClient *self, const PeekPopPress *press, gboolean silent);

/**
 * peekpop_client_tick:
 * @self: a client
 * @press: a press that has begun
 *
 * Has the pad under a press play a light tick.
 *
 * Nothing happens if the press has ended, if its device does not tick, or within 20 ms of another tick.
 */
void peekpop_client_tick(PeekPopClient *self, const PeekPopPress *press);

/**
 * peekpop_client_get_fd:
 * @self: a client
 *
 * Gets a descriptor for a main loop that is not GLib's. Call [method@Client.dispatch] whenever it is readable.
 *
 * It covers the timers of the client's controllers too, and stays the same across reconnects. Do not close it.
 *
 * Returns: the descriptor, or -1 if the process had none to spare
 */
int peekpop_client_get_fd(PeekPopClient *self);

/**
 * peekpop_client_dispatch:
 * @self: a client
 *
 * Emits the signals that are due, on the client and on its controllers. GLib's main loop does this by itself.
 *
 * Inside one of those signals it does nothing, so that events stay in order. A loop that can nest should stop watching
 * the descriptor until this returns.
 */
void peekpop_client_dispatch(PeekPopClient *self);

/**
 * PeekPopClient:socket-path:
 *
 * Where the daemon listens. By default that is `PEEKPOP_SOCKET`, else `/run/peekpop/socket`.
 */

/**
 * PeekPopClient:connected:
 *
 * Whether the daemon has answered, and is still there.
 */

/**
 * PeekPopClient:force-stream:
 *
 * Whether to get [signal@Client::force]. That wakes the app for every touch, so leave it on only while it is needed.
 */

/**
 * PeekPopClient::begin:
 * @self: the client
 * @press: the press
 *
 * A finger presses harder than it rests. Sharp ordinary clicks do that too.
 */

/**
 * PeekPopClient::progress:
 * @self: the client
 * @press: the press
 *
 * The force or the travel of a press changed.
 */

/**
 * PeekPopClient::claimed:
 * @self: the client
 * @press: the press
 *
 * An app said that it handles this press.
 */

/**
 * PeekPopClient::peek:
 * @self: the client
 * @press: the press
 *
 * The press is firm enough for a preview.
 */

/**
 * PeekPopClient::pop:
 * @self: the client
 * @press: the press
 *
 * The press is firm enough to open the item.
 */

/**
 * PeekPopClient::end:
 * @self: the client
 * @press: the press, with its `end_reason`
 *
 * The press is over.
 */

/**
 * PeekPopClient::force:
 * @self: the client
 * @sample: the force
 *
 * The raw force changed, while [property@Client:force-stream] is on.
 */

/**
 * PeekPopClient::force-unavailable:
 * @self: the client
 * @cause: why, for people
 *
 * The daemon refused the force stream. Presses still arrive.
 */

/**
 * PeekPopClient::device-added:
 * @self: the client
 * @device: the device
 *
 * A device is there, or the one with this id has changed.
 */

/**
 * PeekPopClient::device-removed:
 * @self: the client
 * @device: the device
 *
 * A device was unplugged, or went with the daemon.
 */

/**
 * PeekPopClient::disconnected:
 * @self: the client
 * @cause: why, for people
 *
 * The daemon has gone or cannot be reached. The client keeps trying, and does not repeat the same cause.
 */

G_END_DECLS

// Peeks on GTK 4 widgets. Build with `pkg-config --cflags --libs peekpop-gtk4`, and use it on GTK's thread only.

#pragma once

#include <gtk/gtk.h>
#include <peekpop.h>

G_BEGIN_DECLS

/**
 * peekpop_gtk_init:
 *
 * Makes the types known to `GtkBuilder`. Call it before loading a `.ui` file that names them.
 */
void peekpop_gtk_init(void);

/**
 * PeekPopGtkController:
 *
 * Gives a widget and its children peek, pan and pop, by force, by a long press and from the keyboard.
 *
 * At a press it looks for a [class@PeekPop.Preview] in this order: [signal@Controller::prepare-text],
 * [signal@Controller::prepare-item], [signal@Controller::prepare], [property@Controller:preview]. It asks at every
 * sharp click too, and a handler must answer within a frame. It draws the hint, the preview and the actions itself.
 * The items of a preview's menu model activate the widget's actions.
 *
 * A list needs one controller, on the view. Its rows cost nothing, and recycling cannot confuse it. On a widget
 * inside a recycled row, a controller replaces the one before it.
 *
 * ```xml
 * <object class="PeekPopGtkController">
 *   <property name="widget">list</property>
 *   <signal name="prepare-item" handler="prepare_item"/>
 * </object>
 * ```
 */
#define PEEKPOP_GTK_TYPE_CONTROLLER (peekpop_gtk_controller_get_type())
G_DECLARE_FINAL_TYPE(PeekPopGtkController, peekpop_gtk_controller, PEEKPOP_GTK, CONTROLLER, GObject)

/**
 * peekpop_gtk_controller_new:
 * @widget: (nullable): the widget to give peeks
 *
 * Makes a controller. The widget keeps it, so the caller need not.
 *
 * Returns: (transfer full): the controller
 */
PeekPopGtkController *peekpop_gtk_controller_new(GtkWidget *widget);

/**
 * peekpop_gtk_controller_get_widget:
 * @self: a controller
 *
 * Gets the widget that has the peeks.
 *
 * Returns: (transfer none) (nullable): the widget
 */
GtkWidget *peekpop_gtk_controller_get_widget(PeekPopGtkController *self);

/**
 * peekpop_gtk_controller_set_widget:
 * @self: a controller
 * @widget: (nullable): the widget, or `NULL` to remove the peeks
 *
 * Moves the peeks to another widget, and dismisses any that shows.
 */
void peekpop_gtk_controller_set_widget(PeekPopGtkController *self, GtkWidget *widget);

/**
 * peekpop_gtk_controller_peek_at:
 * @self: a controller
 * @x: how far rightwards in the widget
 * @y: how far downwards
 *
 * Peeks as the keyboard does, say for a shortcut of the app's own. The preview stays until it is opened or dismissed.
 *
 * Returns: whether a preview shows
 */
gboolean peekpop_gtk_controller_peek_at(PeekPopGtkController *self, double x, double y);

/**
 * peekpop_gtk_controller_cancel:
 * @self: a controller
 *
 * Dismisses the hint or the preview. The rest of its press does nothing.
 */
void peekpop_gtk_controller_cancel(PeekPopGtkController *self);

/**
 * peekpop_gtk_controller_is_peeking:
 * @self: a controller
 *
 * Gets whether a preview shows.
 *
 * Returns: whether one shows
 */
gboolean peekpop_gtk_controller_is_peeking(PeekPopGtkController *self);

/**
 * peekpop_gtk_controller_set_source_range:
 * @self: a controller on a `GtkTextView` or a `GtkLabel`
 * @preview: a preview
 * @start: the offset of the first character
 * @end: the offset after the last one
 *
 * Makes a range of the widget's text the source of a preview, such as a link that is longer than the pressed word.
 */
void peekpop_gtk_controller_set_source_range(PeekPopGtkController *self, PeekPopPreview *preview, int start, int end);

/**
 * PeekPopGtkController:widget:
 *
 * The widget that has the peeks. It keeps the controller until it is disposed of, or until this changes.
 */

/**
 * PeekPopGtkController:preview:
 *
 * The preview of the whole widget, for when no handler gives one.
 */

/**
 * PeekPopGtkController:long-press-time:
 *
 * How many milliseconds a still press takes to peek without force. With 0 it never does.
 */

/**
 * PeekPopGtkController:feedback:
 *
 * The widget's feedback, which is asked after the preview's.
 */

/**
 * PeekPopGtkController::prepare:
 * @self: the controller
 * @x: how far rightwards
 * @y: how far downwards
 * @trigger: what the user did
 *
 * Asks what there is to peek at, at a point of the widget.
 *
 * Returns: (transfer full) (nullable): the preview, or `NULL` to decline
 */

/**
 * PeekPopGtkController::prepare-item:
 * @self: the controller
 * @item: the model's item
 * @position: where it is in the model
 *
 * Asks for the preview of a row, which is also its source.
 *
 * That is a row of a `GtkListView`, `GtkGridView` or `GtkColumnView` that can be activated or selected, with any
 * factory. For a `GtkListBox` or a `GtkFlowBox`, the item is the row's widget.
 *
 * Returns: (transfer full) (nullable): the preview, or `NULL` to decline
 */

/**
 * PeekPopGtkController::prepare-text:
 * @self: the controller
 * @word: the word that is pressed
 * @offset: the offset of the character that is pressed
 *
 * Asks for the preview of a word in a `GtkTextView` or a `GtkLabel`, which is also its source.
 *
 * Returns: (transfer full) (nullable): the preview, or `NULL` to decline
 */

G_END_DECLS

import Clutter from 'gi://Clutter';
import GLib from 'gi://GLib';
import St from 'gi://St';

import * as Main from 'resource:///org/gnome/shell/ui/main.js';

import {isButtonHeld, windowAt} from './location.js';
import {Timer} from './timer.js';

/** How long the shell may take to hand over an event that we have caused. */
const EVENT_MILLISECONDS = 1000;
/** Further than any window is high. */
const FAR_PIXELS = 10000;
/** Clears a window's round corner. */
const CORNER_PIXELS = 6;
/** Behind all waiting input, and ahead of the next frame. */
const AFTER_INPUT = GLib.PRIORITY_DEFAULT + 1;

/**
 * Ends the click that an app is holding, without completing it.
 *
 * An app that only loses the pointer goes on waiting for the release, and may take that for a long press. So it is
 * given the pointer back far from what was pressed, and then the release.
 */
export class ClickCanceller {
    /** @param {import('./input.js').VirtualDevices} devices */
    constructor(devices) {
        this._devices = devices;
        this._timer = new Timer();
        /**
         * A release of the left button. Scripts cannot make events, but they can send a copy of one again.
         *
         * @type {Clutter.Event | null}
         */
        this._release = null;
        this._isDragging = false;
        /**
         * Ends the present wait, with whether the awaited thing has happened.
         *
         * @type {((hasHappened: boolean) => void) | null}
         */
        this._resume = null;
        this._catcher = new St.Widget({reactive: true, width: 0, height: 0});
        Main.uiGroup.add_child(this._catcher);
        global.backend.get_dnd().connectObject(
            'dnd-enter', () => this._setDragging(true), 'dnd-leave', () => this._setDragging(false), this);
    }

    destroy() {
        global.backend.get_dnd().disconnectObject(this);
        this._resume?.(false);
        this._catcher.destroy();
    }

    /** Gets the copy of a release ahead of the first press, from a click that only this grab sees. */
    async prepare() {
        if (this._release || this._resume || isButtonHeld())
            return;
        const grab = global.stage.grab(this._catcher);
        const handler = this._catcher.connect('captured-event', (_actor, event) => {
            if (this.remember(event))
                this._resume?.(true);
            return Clutter.EVENT_STOP;
        });
        this._devices.click(Clutter.BUTTON_PRIMARY);
        await this._wait(() => {
            this._catcher.disconnect(handler);
            grab.dismiss();
        });
    }

    /**
     * @param {Clutter.Event} event
     * @returns {boolean} whether it is a release of the left button
     */
    remember(event) {
        const isRelease = event.type() === Clutter.EventType.BUTTON_RELEASE &&
            event.get_button() === Clutter.BUTTON_PRIMARY;
        if (isRelease)
            this._release ??= event.copy();
        return isRelease;
    }

    /** A finger that rolls as it presses may have started a drag. The shell keeps Escape for itself during one. */
    async cancelDrag() {
        if (!this._isDragging)
            return;
        this._devices.tap(Clutter.KEY_Escape);
        await this._wait();
    }

    /**
     * @param {import('./location.js').PointerLocation} location
     * @returns {boolean}
     */
    canCancel(location) {
        return !location.isOnX11Window || cornerOf(location) !== undefined;
    }

    /**
     * @param {import('./location.js').PointerLocation} location
     * @param {(isLent: boolean) => void} lendPointer - lifts the caller's grab, or puts it back
     * @returns {Promise<boolean>} whether the click can no longer complete
     */
    async cancel(location, lendPointer) {
        if (location.isOnX11Window)
            return this._cancelInX11(location, lendPointer);
        await afterInput();
        const [x, y] = global.get_pointer();
        const window = windowAt(x, y);
        if (!window || !this._release || !isButtonHeld())
            return true;
        // The window moves, not the pointer, and is back before the next frame. Inside the window, Qt would
        // take the distance for a drag, and that drag would never end.
        this._release.put();
        window.translation_y += FAR_PIXELS;
        lendPointer(true);
        await afterInput();
        window.translation_y -= FAR_PIXELS;
        lendPointer(false);
        // The copy has left the shell thinking that the pointer is where the original was.
        this._devices.moveTo(x, y);
        return true;
    }

    /**
     * Xwayland makes up the release itself, wherever the pointer enters. It takes that place from the real pointer.
     *
     * @param {import('./location.js').PointerLocation} location
     * @param {(isLent: boolean) => void} lendPointer
     * @returns {Promise<boolean>}
     */
    async _cancelInX11(location, lendPointer) {
        const corner = cornerOf(location);
        if (!corner)
            return false;
        const [x, y] = global.get_pointer();
        const grab = global.stage.grab(this._catcher);
        const handler = this._catcher.connect('captured-event', (_actor, event) => {
            const [eventX, eventY] = event.get_coords();
            if (event.type() === Clutter.EventType.MOTION && Math.hypot(eventX - corner[0], eventY - corner[1]) < 4)
                this._resume?.(true);
            return Clutter.EVENT_STOP;
        });
        this._devices.moveTo(...corner);
        const hasArrived = await this._wait(() => {
            this._catcher.disconnect(handler);
            grab.dismiss();
        });
        if (hasArrived) {
            lendPointer(true);
            lendPointer(false);
        }
        this._devices.moveTo(x, y);
        return hasArrived;
    }

    /** @param {boolean} isDragging */
    _setDragging(isDragging) {
        this._isDragging = isDragging;
        if (!isDragging)
            this._resume?.(true);
    }

    /**
     * @param {() => void} [cleanUp] - runs the moment that the wait is over
     * @returns {Promise<boolean>} false if the time has run out
     */
    _wait(cleanUp) {
        this._resume?.(false);
        return new Promise(resolve => {
            this._resume = hasHappened => {
                this._resume = null;
                this._timer.stop();
                cleanUp?.();
                resolve(hasHappened);
            };
            this._timer.start(EVENT_MILLISECONDS, () => this._resume?.(false));
        });
    }
}

/** @returns {Promise<unknown>} */
function afterInput() {
    return new Promise(resolve => {
        GLib.idle_add(AFTER_INPUT, () => {
            resolve(null);
            return GLib.SOURCE_REMOVE;
        });
    });
}

/**
 * @param {import('./location.js').PointerLocation} location
 * @returns {[number, number] | undefined} the further end of the window's title bar, of those that nothing covers
 */
function cornerOf(location) {
    const actor = windowAt(location.x, location.y);
    // A full-screen window has no title bar, so what was pressed may reach into its corners.
    if (!actor || actor.meta_window.is_fullscreen())
        return undefined;
    const {x, y, width} = actor.meta_window.get_frame_rect();
    /** @type {[number, number][]} */
    const corners = [[x + CORNER_PIXELS, y + CORNER_PIXELS], [x + width - CORNER_PIXELS, y + CORNER_PIXELS]];
    if (location.x < x + width / 2)
        corners.reverse();
    return corners.find(corner => windowAt(...corner) === actor);
}

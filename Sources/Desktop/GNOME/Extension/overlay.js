import Clutter from 'gi://Clutter';
import Shell from 'gi://Shell';
import St from 'gi://St';

import * as Main from 'resource:///org/gnome/shell/ui/main.js';

import {cancelPress, hasSucceeded} from './compat.js';
import {Popup} from './popup.js';
import {Shield} from './shield.js';
import {isButtonHeld} from './spot.js';
import {Timer} from './timer.js';

/** @typedef {import('./spot.js').Spot} Spot */

/** The shell does not see a release that goes to an app, so it looks this often. */
const RELEASE_MILLISECONDS = 50;
/** A finger that presses harder rolls, and moves the pointer a little. */
const JITTER_PIXELS = 8;

/** Holds the popup, and grabs the pointer and the keyboard for a taken click or a popup that stays. */
export class Overlay {
    /** @param {(row: number) => void} onPointAtRow */
    constructor(onPointAtRow) {
        this._onPointAtRow = onPointAtRow;
        /** @type {Popup | null} */
        this.popup = null;
        /** @type {Clutter.Grab | null} */
        this._grab = null;
        this._holdsClick = false;
        this._timer = new Timer();
        /**
         * Where the pointer was as the popup opened, until it has really moved.
         *
         * @type {number[] | null}
         */
        this._restingPlace = null;
        this._row = -1;

        // It has no size, so it gets only its children's events and those of a grab.
        this._actor = new St.Widget({name: 'peekpop', reactive: true, width: 0, height: 0});
        this._actor.connect('captured-event', (_actor, event) => this._onEvent(event));
        Main.uiGroup.add_child(this._actor);
        this._shield = new Shield(this._actor, () => this._updateGrab());
    }

    /** @returns {boolean} */
    get blocksApps() {
        return this._grab !== null || this._shield.isRaised;
    }

    /**
     * An app drops a click if it loses the pointer before the release. An X11 app does not: Xwayland makes up a
     * release wherever the pointer comes back, so a grab would only turn the click into a drag.
     *
     * @param {Spot} spot
     */
    takeClick(spot) {
        if (this._holdsClick || spot.isOnX11Window || !isButtonHeld())
            return;
        const icon = spot.findIcon();
        if (icon)
            cancelPress(icon);
        this._holdsClick = true;
        this._updateGrab();
    }

    /**
     * @param {import('./card.js').Content} content
     * @param {Spot} spot
     * @returns {boolean} whether it opened above the pointer
     */
    show(content, spot) {
        const popup = new Popup(this._actor, content, spot, this.popup === null);
        this.popup?.destroy();
        this.popup = popup;
        Main.uiGroup.set_child_above_sibling(this._actor, null);
        this._restingPlace = global.get_pointer();
        this._row = -1;
        if (popup.stays)
            this.takeClick(spot);
        this._updateGrab();
        return popup.isAbove;
    }

    hide() {
        this.popup?.fadeOut();
        this.popup = null;
        this._updateGrab();
    }

    endPress() {
        this._letGoOfClick();
        if (!this.popup?.stays)
            this.hide();
        else if (!this._grab)
            this._grabAfterRelease();
    }

    reset() {
        this._timer.stop();
        this._letGoOfClick();
        this.hide();
    }

    destroy() {
        this.reset();
        this._shield.lower();
        this._actor.destroy();
    }

    _letGoOfClick() {
        if (this._holdsClick && this._grab) {
            Main.uiGroup.set_child_above_sibling(this._actor, null);
            this._shield.raise();
        }
        this._holdsClick = false;
    }

    /** For a popup that stays. If it gets no grab, nothing could close it. */
    _grabAfterRelease() {
        const isHeld = isButtonHeld();
        this._timer.start(RELEASE_MILLISECONDS, () => {
            if (isHeld) {
                this._grabAfterRelease();
                return;
            }
            this._updateGrab();
            if (this.popup?.stays && !this._grab)
                this.hide();
        });
    }

    _updateGrab() {
        // A popup that could not take the click waits for the release.
        const isForPopup = this.popup?.stays && (this._grab || !isButtonHeld());
        const isNeeded = this._holdsClick || this._shield.isRising || isForPopup;
        if (isNeeded && !this._grab)
            this._grab = Main.pushModal(this._actor, {actionMode: Shell.ActionMode.POPUP});
        if (this._grab && !(isNeeded && hasSucceeded(this._grab))) {
            Main.popModal(this._grab);
            this._grab = null;
        }
        if (this._grab && this.popup?.stays)
            this.popup.card.actor.grab_key_focus();
    }

    /**
     * @param {Clutter.Event} event
     * @returns {boolean}
     */
    _onEvent(event) {
        const {BUTTON_PRESS, BUTTON_RELEASE, KEY_PRESS, MOTION, TOUCH_BEGIN} = Clutter.EventType;
        const type = event.type();
        if (type === BUTTON_RELEASE && (this._holdsClick || this._shield.isRaised)) {
            this._holdsClick = false;
            this._shield.lower();
        } else if (type === MOTION && this._holdsClick) {
            this._followPointer(event.get_coords());
        } else if (!this.popup?.stays) {
            return Clutter.EVENT_PROPAGATE;
        } else if (type === KEY_PRESS && event.get_key_symbol() === Clutter.KEY_Escape) {
            this.hide();
        } else if (type === KEY_PRESS) {
            this.popup.card.scroll(event.get_key_symbol());
        } else if ((type === BUTTON_PRESS || type === TOUCH_BEGIN) && !this.popup.card.contains(event.get_coords())) {
            // As with a menu, the click that closes it does nothing else.
            this._holdsClick = type === BUTTON_PRESS;
            this.hide();
        } else {
            return Clutter.EVENT_PROPAGATE;
        }
        return Clutter.EVENT_STOP;
    }

    /** @param {number[]} point */
    _followPointer(point) {
        const start = this._restingPlace;
        if (!this.popup || (start && Math.hypot(point[0] - start[0], point[1] - start[1]) < JITTER_PIXELS))
            return;
        this._restingPlace = null;
        const row = this.popup.card.rowAt(point);
        if (row !== this._row)
            this._onPointAtRow(row);
        this._row = row;
    }
}

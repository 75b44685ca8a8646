import Clutter from 'gi://Clutter';
import Shell from 'gi://Shell';
import St from 'gi://St';

import * as Main from 'resource:///org/gnome/shell/ui/main.js';

import {cancelPress, hasSucceeded} from './compat.js';
import {Popup} from './popup.js';
import {Shield} from './shield.js';
import {isButtonHeld} from './location.js';
import {Timer} from './timer.js';

/** @typedef {import('./location.js').PointerLocation} PointerLocation */
/** @typedef {{event: string, row?: number, key?: string, text?: import('./paragraph.js').Passage}} CardEvent */

/** The shell does not see a release that goes to an app, so it looks this often. */
const RELEASE_MILLISECONDS = 50;
/** A finger that presses harder rolls, and moves the pointer a little. */
const JITTER_PIXELS = 8;
const C_KEY = 54;
/** @type {Record<number, string>} */
const KEYS = {
    [Clutter.KEY_Up]: 'up', [Clutter.KEY_Down]: 'down', [Clutter.KEY_Left]: 'left', [Clutter.KEY_Right]: 'right',
    [Clutter.KEY_ISO_Left_Tab]: 'up', [Clutter.KEY_Tab]: 'down',
};

/** Holds the popup, and grabs the pointer and the keyboard for a taken click or a popup that stays. */
export class Overlay {
    /**
     * @param {import('./click.js').ClickCanceller} canceller
     * @param {(event: CardEvent) => void} report
     */
    constructor(canceller, report) {
        this._canceller = canceller;
        this._report = report;
        /** @type {Popup | null} */
        this.popup = null;
        /** @type {{json: string, popup: Popup} | null} */
        this._prepared = null;
        /** @type {Clutter.Grab | null} */
        this._grab = null;
        this._holdsClick = false;
        this._isPointerLent = false;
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
     * Cancels the click in the app, and keeps the pointer from it until the release.
     *
     * @param {PointerLocation} location
     * @returns {Promise<boolean>} false if the app will still get its click
     */
    async takeClick(location) {
        if (this._holdsClick || !isButtonHeld())
            return true;
        await this._canceller.cancelDrag();
        if (!this._canceller.canCancel(location))
            return false;
        const icon = location.findIcon();
        if (icon)
            cancelPress(icon);
        this._holdsClick = isButtonHeld();
        this._updateGrab();
        if (!this._grab)
            return false;
        const isCancelled = await this._canceller.cancel(location, isLent => {
            this._isPointerLent = isLent;
            this._updateGrab();
        });
        // The release may have gone by while another had the pointer.
        this._holdsClick &&= isButtonHeld();
        this._updateGrab();
        return isCancelled;
    }

    /**
     * Lays out what the peek is likely to show, while the finger is on its way there.
     *
     * @param {string} json
     * @param {PointerLocation} location
     */
    prepare(json, location) {
        this._dropPrepared();
        const content = JSON.parse(json);
        // A click on the card is a press too, and must not move it.
        const place = content.isUpdate && this.popup ? this.popup.location : location;
        this._prepared = {json, popup: new Popup(this._actor, content, place)};
    }

    /**
     * @param {string} json - a card's content
     * @param {PointerLocation} location
     * @returns {boolean} whether it opened above the pointer
     */
    show(json, location) {
        if (this._prepared?.json !== json)
            this.prepare(json, location);
        const {popup} = /** @type {{popup: Popup}} */ (this._prepared);
        this._prepared = null;
        popup.open(this.popup);
        this.popup = popup;
        Main.uiGroup.set_child_above_sibling(this._actor, null);
        this._restingPlace = global.get_pointer();
        this._row = -1;
        this._updateGrab();
        if (popup.stays && !this._grab)
            this._grabAfterRelease();
        return popup.isAbove;
    }

    hide() {
        this.popup?.fadeOut();
        this.popup = null;
        this._updateGrab();
    }

    endPress() {
        this._dropPrepared();
        this._letGoOfClick();
        if (!this.popup?.stays)
            this.hide();
        else if (!this._grab)
            this._grabAfterRelease();
    }

    reset() {
        this._dropPrepared();
        this._timer.stop();
        this._letGoOfClick();
        this._close();
    }

    destroy() {
        this.reset();
        this._shield.lower();
        this._actor.destroy();
    }

    _close() {
        if (this.popup)
            this._report({event: 'closed'});
        this.hide();
    }

    _dropPrepared() {
        this._prepared?.popup.destroy();
        this._prepared = null;
    }

    _letGoOfClick() {
        if (this._holdsClick && this._grab) {
            Main.uiGroup.set_child_above_sibling(this._actor, null);
            this._shield.raise();
        }
        this._holdsClick = false;
    }

    /**
     * For a popup that stays. If it gets no grab, nothing could close it.
     *
     * The button counts as up before the app has had its release. A grab would swallow that, and leave a drag behind.
     */
    _grabAfterRelease() {
        const isHeld = isButtonHeld();
        this._timer.start(RELEASE_MILLISECONDS, () => {
            if (isHeld || isButtonHeld()) {
                this._grabAfterRelease();
                return;
            }
            this._updateGrab(true);
            if (this.popup?.stays && !this._grab)
                this._close();
        });
    }

    /** @param {boolean} [isReleased] */
    _updateGrab(isReleased = false) {
        // A popup that could not take the click waits for the release.
        const isForPopup = this.popup?.stays && (this._grab || isReleased);
        const isNeeded = !this._isPointerLent && (this._holdsClick || this._shield.isRising || isForPopup);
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
        const {BUTTON_PRESS, BUTTON_RELEASE, KEY_PRESS, MOTION, SCROLL, TOUCH_BEGIN, TOUCH_END} = Clutter.EventType;
        const type = event.type();
        this._canceller.remember(event);
        if (type === BUTTON_RELEASE && (this._holdsClick || this._shield.isRaised)) {
            this._holdsClick = false;
            this._shield.lower();
        } else if (type === MOTION && this._holdsClick) {
            this._followPointer(event.get_coords());
        } else if (!this.popup?.stays) {
            return Clutter.EVENT_PROPAGATE;
        } else if (type === KEY_PRESS) {
            this._onKey(event);
        } else if (type === MOTION) {
            this._followPointer(event.get_coords());
            return Clutter.EVENT_PROPAGATE;
        } else if (type === BUTTON_RELEASE || type === TOUCH_END) {
            this._onClick(this.popup.card, event.get_coords());
            return Clutter.EVENT_PROPAGATE;
        } else if ([BUTTON_PRESS, TOUCH_BEGIN, SCROLL].includes(type) &&
            !this.popup.card.contains(event.get_coords())) {
            // As with a menu, the click that closes it does nothing else.
            this._holdsClick = type === BUTTON_PRESS;
            this._close();
        } else {
            return Clutter.EVENT_PROPAGATE;
        }
        return Clutter.EVENT_STOP;
    }

    /** @param {Clutter.Event} event */
    _onKey(event) {
        const key = event.get_key_symbol();
        const isModifier = key >= Clutter.KEY_Shift_L && key <= Clutter.KEY_Hyper_R;
        // Under another layout the symbol is not a C, but the key is the same.
        const isCopy = event.has_control_modifier() &&
            (key === Clutter.KEY_c || key > 0xff && event.get_key_code() === C_KEY);
        const scrolls = key === Clutter.KEY_Up || key === Clutter.KEY_Down;
        if (key === Clutter.KEY_Return || key === Clutter.KEY_KP_Enter)
            this._report({event: 'activated'});
        else if (key in KEYS && (!scrolls || this.popup?.card.steersActions))
            this._report({event: 'key', key: KEYS[key]});
        else if (isCopy)
            this.popup?.card.copy();
        else if (!isModifier && !this.popup?.card.scroll(key))
            this._close();
    }

    /**
     * @param {import('./card.js').Card} card
     * @param {number[]} point
     */
    _onClick(card, point) {
        const [row, text] = [card.rowAt(point), card.referenceAt(point)];
        if (row >= 0)
            this._report({event: 'chose', row});
        else if (card.hasHandleAt(point))
            this._report({event: 'revealed'});
        else if (text)
            this._report({event: 'clicked', text});
    }

    /** @param {number[]} point */
    _followPointer(point) {
        const start = this._restingPlace;
        if (!this.popup || (start && Math.hypot(point[0] - start[0], point[1] - start[1]) < JITTER_PIXELS))
            return;
        this._restingPlace = null;
        const row = this.popup.card.rowAt(point);
        if (row !== this._row)
            this._report({event: 'pointed', row});
        this._row = row;
    }
}

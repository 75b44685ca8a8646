import Clutter from 'gi://Clutter';
import St from 'gi://St';

import {isButtonHeld} from './location.js';
import {Timer} from './timer.js';

const CHECK_MILLISECONDS = 200;

/**
 * An invisible actor over the whole screen, which catches the release of a taken click.
 *
 * A grab can end while the button is still down, and Firefox would then complete the click. The shield holds neither
 * the keyboard nor the pointer, and lasts only as long as the button is down.
 */
export class Shield {
    /**
     * @param {St.Widget} parent - gets the release, and then lowers the shield
     * @param {() => void} onChange - called when `isRising` may have turned false
     */
    constructor(parent, onChange) {
        this._parent = parent;
        this._onChange = onChange;
        /** @type {St.Widget | null} */
        this._actor = null;
        this._hasHadPointer = false;
        this._timer = new Timer();
    }

    /** @returns {boolean} */
    get isRaised() {
        return this._actor !== null;
    }

    /** @returns {boolean} whether the shell still takes the pointer to be over the app, as it does for a frame */
    get isRising() {
        return this._actor !== null && !this._hasHadPointer;
    }

    raise() {
        if (this._actor)
            return;
        const {width, height} = global.stage;
        this._actor = new St.Widget({reactive: true, opacity: 0, width, height});
        this._hasHadPointer = false;
        this._actor.connect('enter-event', () => {
            this._hasHadPointer = true;
            this._onChange();
            return Clutter.EVENT_PROPAGATE;
        });
        this._parent.insert_child_at_index(this._actor, 0);
        this._watchButton();
    }

    lower() {
        this._timer.stop();
        const actor = this._actor;
        this._actor = null;
        actor?.destroy();
        this._onChange();
    }

    /** Another grab may get the release. The last wait is for one that is still in the shell's queue of events. */
    _watchButton() {
        const isHeld = isButtonHeld();
        this._timer.start(CHECK_MILLISECONDS, () => isHeld ? this._watchButton() : this.lower());
    }
}

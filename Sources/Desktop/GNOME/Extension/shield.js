import St from 'gi://St';

import {isButtonHeld} from './spot.js';
import {Timer} from './timer.js';

const CHECK_MILLISECONDS = 200;

/**
 * An invisible actor over the whole screen, which catches the release of a taken click.
 *
 * A grab can end while the button is still down, and Firefox would then complete the click. The shield holds neither
 * the keyboard nor the pointer, and lasts only as long as the button is down.
 */
export class Shield {
    /** @param {St.Widget} parent - gets the release, and then lowers the shield */
    constructor(parent) {
        this._parent = parent;
        /** @type {St.Widget | null} */
        this._actor = null;
        this._timer = new Timer();
    }

    /** @returns {boolean} */
    get isRaised() {
        return this._actor !== null;
    }

    raise() {
        this.lower();
        const {width, height} = global.stage;
        this._actor = new St.Widget({reactive: true, opacity: 0, width, height});
        this._parent.insert_child_at_index(this._actor, 0);
        this._watchButton();
    }

    lower() {
        this._timer.stop();
        this._actor?.destroy();
        this._actor = null;
    }

    /** Another grab may get the release. The last wait is for one that is still in the shell's queue of events. */
    _watchButton() {
        const isHeld = isButtonHeld();
        this._timer.start(CHECK_MILLISECONDS, () => isHeld ? this._watchButton() : this.lower());
    }
}

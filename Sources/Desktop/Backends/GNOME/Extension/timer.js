import GLib from 'gi://GLib';

/** At most one timeout in the main loop. Its owner stops it on `destroy`. */
export class Timer {
    constructor() {
        this._id = 0;
    }

    /**
     * @param {number} milliseconds
     * @param {() => void} callback - called once, unless the timer is stopped or started again
     */
    start(milliseconds, callback) {
        this.stop();
        this._id = GLib.timeout_add(GLib.PRIORITY_DEFAULT, milliseconds, () => {
            this._id = 0;
            callback();
            return GLib.SOURCE_REMOVE;
        });
    }

    stop() {
        if (this._id)
            GLib.source_remove(this._id);
        this._id = 0;
    }
}

import {Extension} from 'resource:///org/gnome/shell/extensions/extension.js';

import {Service} from './service.js';

/** The shell also disables it whenever the screen locks, which ends any press. */
export default class PeekPopExtension extends Extension {
    enable() {
        this._service = new Service();
    }

    disable() {
        this._service?.destroy();
        this._service = null;
    }
}

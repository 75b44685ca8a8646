// Opens the shell's Eval and Screenshot methods to tests, and gives them a mouse and a keyboard.
import Clutter from 'gi://Clutter';
import GLib from 'gi://GLib';
import St from 'gi://St';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import {ScreenShield} from 'resource:///org/gnome/shell/ui/screenShield.js';
import {getInputSourceManager} from 'resource:///org/gnome/shell/ui/status/keyboard.js';

export default class {
    enable() {
        const seat = global.stage.context.get_backend().get_default_seat();
        global.context.unsafe_mode = true;
        globalThis.rig ??= {
            Clutter, Main, ScreenShield, St,
            inputSources: getInputSourceManager(),
            now: GLib.get_monotonic_time,
            mouse: seat.create_virtual_device(Clutter.InputDeviceType.POINTER_DEVICE),
            keyboard: seat.create_virtual_device(Clutter.InputDeviceType.KEYBOARD_DEVICE),
            /** The actors that show, from `actor` down. */
            showing: (actor = global.stage) =>
                actor.mapped ? [actor, ...actor.get_children().flatMap(child => rig.showing(child))] : [],
            box: actor => [...actor.get_transformed_position(), ...actor.get_transformed_size()].map(Math.round),
        };
    }

    disable() {}
}

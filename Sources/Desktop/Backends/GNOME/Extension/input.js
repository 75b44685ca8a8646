import Clutter from 'gi://Clutter';
import GLib from 'gi://GLib';

import * as Main from 'resource:///org/gnome/shell/ui/main.js';

import {seat} from './compat.js';
import {Timer} from './timer.js';

/** The shell does not see a release that goes to an app, so it has to look. */
const POLL_MILLISECONDS = 8;
const SETTLE_MILLISECONDS = 50;

/**
 * ../KeyboardLayout.swift explains the fields.
 *
 * @typedef {{modifiers: number[], keysym?: number, code?: number, text?: string}} KeyStroke
 */

/** A mouse and a keyboard of our own, made when they are first used. */
export class VirtualDevices {
    constructor() {
        /** @type {Clutter.VirtualInputDevice | null} */
        this._mouse = null;
        /** @type {Clutter.VirtualInputDevice | null} */
        this._keyboard = null;
    }

    /** @returns {Clutter.VirtualInputDevice} */
    get mouse() {
        this._mouse ??= seat().create_virtual_device(Clutter.InputDeviceType.POINTER_DEVICE);
        return this._mouse;
    }

    /** @returns {Clutter.VirtualInputDevice} */
    get keyboard() {
        this._keyboard ??= seat().create_virtual_device(Clutter.InputDeviceType.KEYBOARD_DEVICE);
        return this._keyboard;
    }

    /** @param {number} button */
    click(button) {
        for (const state of [Clutter.ButtonState.PRESSED, Clutter.ButtonState.RELEASED])
            this.mouse.notify_button(GLib.get_monotonic_time(), button, state);
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    moveTo(x, y) {
        this.mouse.notify_absolute_motion(GLib.get_monotonic_time(), x, y);
    }

    /** @param {number} keysym */
    tap(keysym) {
        for (const state of [Clutter.KeyState.PRESSED, Clutter.KeyState.RELEASED])
            this.keyboard.notify_keyval(GLib.get_monotonic_time(), keysym, state);
    }
}

/** Presses keys and buttons, in order, once the user's own button is up. */
export class VirtualInput {
    /**
     * @param {VirtualDevices} devices
     * @param {() => boolean} isBusy - whether input would not reach the app yet
     */
    constructor(devices, isBusy) {
        this._devices = devices;
        this._isBusy = isBusy;
        this._timer = new Timer();
        /** @type {{resolve: (_?: unknown) => void, reject: (error: Error) => void}[]} */
        this._waiting = [];
    }

    /** @param {number} button */
    async click(button) {
        await this._turn();
        // An app can miss a press that comes in the same moment as the pointer returns from a grab.
        await this._turn(SETTLE_MILLISECONDS);
        this._devices.click(button);
    }

    /** @param {KeyStroke} stroke */
    async pressKey({modifiers, keysym, code, text}) {
        await this._turn();
        if (text && Main.inputMethod.currentFocus) {
            Main.inputMethod.commit(text);
            return;
        }
        if (!keysym && !code)
            throw new Error('the keyboard layout has no such key');

        const {keyboard} = this._devices;
        const {PRESSED, RELEASED} = Clutter.KeyState;
        for (const modifier of modifiers)
            keyboard.notify_keyval(GLib.get_monotonic_time(), modifier, PRESSED);
        for (const state of [PRESSED, RELEASED]) {
            if (keysym)
                keyboard.notify_keyval(GLib.get_monotonic_time(), keysym, state);
            else if (code)
                keyboard.notify_key(GLib.get_monotonic_time(), code, state);
        }
        for (const modifier of [...modifiers].reverse())
            keyboard.notify_keyval(GLib.get_monotonic_time(), modifier, RELEASED);
    }

    /** Drops what still waits. */
    cancel() {
        this._timer.stop();
        for (const {reject} of this._waiting.splice(0))
            reject(new Error('the press was over before the button was released'));
    }

    /**
     * @param {number} [delay] - the least time to wait, in milliseconds
     * @returns {Promise<unknown>}
     */
    _turn(delay = 0) {
        return new Promise((resolve, reject) => {
            this._waiting.push({resolve, reject});
            this._timer.start(delay, () => this._poll());
        });
    }

    _poll() {
        if (this._isBusy()) {
            this._timer.start(POLL_MILLISECONDS, () => this._poll());
            return;
        }
        for (const {resolve} of this._waiting.splice(0))
            resolve();
    }
}

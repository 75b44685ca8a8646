// Everything that differs between the versions of GNOME Shell that metadata.json lists.

import Clutter from 'gi://Clutter';
import Meta from 'gi://Meta';
import St from 'gi://St';

/** @returns {Clutter.Seat} */
export function seat() {
    // An actor has a context from 47 on.
    const backend = global.stage.context?.get_backend() ?? Clutter.get_default_backend();
    return backend.get_default_seat();
}

/**
 * @param {Partial<St.BoxLayout>} properties
 * @returns {St.BoxLayout}
 */
export function column(properties) {
    // The box's own `vertical` became `orientation` in 48. Its layout manager is the same in all versions.
    const box = new St.BoxLayout(properties);
    box.layout_manager.orientation = Clutter.Orientation.VERTICAL;
    return box;
}

/**
 * @param {St.ScrollView} view
 * @param {St.BoxLayout} content
 */
export function setScrolledContent(view, content) {
    // 45 connects the scroll bars only in `add_actor`, which 46 removed.
    if (view.add_actor)
        view.add_actor(content);
    else
        view.child = content;
}

/**
 * A full-screen window may otherwise go straight to the monitor, and hide what the shell draws. Calls nest.
 *
 * @param {boolean} isNeeded
 */
export function needCompositing(isNeeded) {
    // These moved to the compositor in 48.
    if (global.compositor.disable_unredirect)
        global.compositor[isNeeded ? 'disable_unredirect' : 'enable_unredirect']?.();
    else if (isNeeded)
        Meta.disable_unredirect_for_display(global.display);
    else
        Meta.enable_unredirect_for_display(global.display);
}

/**
 * A grab can fail only on X11, where an app keeps the pointer while a button is held. 50 has no X11.
 *
 * @param {Clutter.Grab} grab
 * @returns {boolean}
 */
export function hasSucceeded(grab) {
    return !grab.get_seat_state || grab.get_seat_state() === Clutter.GrabState.ALL;
}

/**
 * Keeps an icon from starting a drag, and from showing the menu that it opens after a long press.
 *
 * @param {import('resource:///org/gnome/shell/ui/appDisplay.js').AppIcon} icon
 */
export function cancelPress(icon) {
    // 50 has gestures instead, which any grab cancels. Its menu may be open already.
    if (icon.cancelActions)
        icon.cancelActions();
    else
        icon._menu?.close();
}

/** @returns {boolean} */
export function wantsMotion() {
    // 51 has a setting for reduced motion, besides the one for animations.
    const settings = St.Settings.get();
    return settings.enable_animations && !(St.ReducedMotion && settings.reduced_motion === St.ReducedMotion.REDUCE);
}

// The parts of a card that are not running text.

import Atk from 'gi://Atk';
import Clutter from 'gi://Clutter';
import Gio from 'gi://Gio';
import St from 'gi://St';

import {column} from './compat.js';
import {label} from './paragraph.js';

/**
 * @typedef {{title?: string, subtitle?: string, icon?: string, leadsOn?: boolean}} Caption
 * @typedef {{path: string, size: number[], text?: string}} Image
 */

/** A longer title is set in smaller type. */
const MAX_HEADLINE_CHARACTERS = 28;

/**
 * @param {Caption} content
 * @param {string} styleClass
 * @param {boolean} wraps
 * @returns {St.BoxLayout} an icon, beside a title over a subtitle
 */
export function caption({title, subtitle, icon}, styleClass, wraps) {
    const box = new St.BoxLayout({style_class: styleClass});
    if (icon) {
        const gicon = icon.startsWith('/') ? Gio.FileIcon.new(Gio.File.new_for_path(icon)) : Gio.ThemedIcon.new(icon);
        box.add_child(new St.Icon({gicon, style_class: 'peekpop-icon', y_align: Clutter.ActorAlign.CENTER}));
    }
    const lines = column({x_expand: true, y_align: Clutter.ActorAlign.CENTER});
    if (title) {
        const style = title.length > MAX_HEADLINE_CHARACTERS ? 'peekpop-long-title' : 'peekpop-title';
        lines.add_child(label(title, style, wraps));
    }
    if (subtitle)
        lines.add_child(label(subtitle, 'peekpop-subtitle', wraps));
    box.add_child(lines);
    return box;
}

/**
 * @param {Caption} row
 * @param {boolean} hasIconColumn - keeps the titles in line
 * @returns {St.Widget}
 */
export function rowActor(row, hasIconColumn) {
    const actor = caption(row, 'peekpop-row', false);
    if (hasIconColumn && !row.icon)
        actor.insert_child_at_index(new St.Widget({style_class: 'peekpop-no-icon'}), 0);
    if (row.leadsOn)
        actor.add_child(new St.Icon({gicon: Gio.ThemedIcon.new('go-next-symbolic'), style_class: 'peekpop-icon'}));
    actor.set({accessible_role: Atk.Role.MENU_ITEM, accessible_name: row.title ?? '', can_focus: true});
    return actor;
}

/**
 * @param {string} name
 * @returns {St.Widget}
 */
export function handle(name) {
    return new St.Icon({
        gicon: Gio.ThemedIcon.new('go-up-symbolic'),
        style_class: 'peekpop-handle',
        accessible_role: Atk.Role.PUSH_BUTTON,
        accessible_name: name,
        y_align: Clutter.ActorAlign.END,
    });
}

/**
 * @param {string} text - rows with tabs between their cells
 * @returns {St.Widget}
 */
export function table(text) {
    const rows = text.split('\n').map(row => row.split('\t'));
    const box = new St.BoxLayout({style_class: 'peekpop-table'});
    rows[0].forEach((_cell, place) => {
        const cells = column({x_expand: true});
        rows.forEach((row, number) => {
            const kind = number === 0 ? 'head' : ['even', 'odd'][number % 2];
            cells.add_child(label(row[place] ?? '', `peekpop-cell peekpop-${kind}`, false));
        });
        box.add_child(cells);
    });
    return box;
}

/**
 * It loads in the background, so its room is fixed beforehand.
 *
 * @param {Image} image
 * @returns {Clutter.Actor}
 */
export function picture({path, size: [width, height]}) {
    const unit = St.ThemeContext.get_for_stage(global.stage).scale_factor;
    const actor = St.TextureCache.get_default().load_file_async(Gio.File.new_for_path(path), -1, -1, 1, 1);
    actor.set({request_mode: Clutter.RequestMode.HEIGHT_FOR_WIDTH, width: width * unit, height: height * unit});
    return actor;
}

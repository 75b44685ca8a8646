import Atk from 'gi://Atk';
import Clutter from 'gi://Clutter';
import Gio from 'gi://Gio';
import Pango from 'gi://Pango';
import St from 'gi://St';

import {gettext as _} from 'resource:///org/gnome/shell/extensions/extension.js';

import {column, setScrolledContent} from './compat.js';

/**
 * Model/Card.swift explains the fields, and limits their size. All text is plain,
 * and no label here reads markup.
 *
 * @typedef {{style: string, text: string, label?: string}} Paragraph
 * @typedef {{title?: string, subtitle?: string, icon?: string}} Caption
 * @typedef {Caption & {image?: string, paragraphs: Paragraph[], rows: Caption[]}} Body
 * @typedef {Body & {hint?: string, mark?: number[], stays: boolean}} Content
 */

/** A longer title is set in smaller type. */
const MAX_HEADLINE_CHARACTERS = 28;
const IMAGE_SIZE = {width: 288, height: 192};

/** The inside of a popup. */
export class Card {
    /**
     * @param {Content} content
     * @param {boolean} isAbove - puts the first row at the bottom, nearest to the pointer
     */
    constructor(content, isAbove) {
        const isMenu = content.rows.length > 0;
        this._stays = content.stays;
        const kind = isMenu ? 'peekpop-menu' : 'peekpop-text';
        this.actor = column({
            style_class: `peekpop-card ${kind}${this._stays ? ' peekpop-stays' : ''}`,
            reactive: this._stays,
            can_focus: this._stays,
            accessible_role: isMenu ? Atk.Role.MENU : Atk.Role[this._stays ? 'DIALOG' : 'TOOL_TIP'],
            accessible_name: content.title ?? content.paragraphs[0]?.text ?? _('Preview'),
        });
        if (content.title || content.subtitle)
            this.actor.add_child(caption(content, 'peekpop-header', !isMenu));

        this._body = column({style_class: 'peekpop-body'});
        if (content.image)
            this._body.add_child(image(content.image));
        for (const paragraph of content.paragraphs)
            this._body.add_child(paragraphActor(paragraph));
        const hasIcons = content.rows.some(row => row.icon);
        this._rows = content.rows.map(row => rowActor(row, hasIcons));
        for (const row of isAbove ? [...this._rows].reverse() : this._rows)
            this._body.add_child(row);

        this._view = new St.ScrollView({
            style_class: 'vfade',
            hscrollbar_policy: St.PolicyType.NEVER,
            vscrollbar_policy: St.PolicyType.NEVER,
            overlay_scrollbars: true,
            reactive: this._stays,
            visible: this._body.get_n_children() > 0,
            y_expand: true,
        });
        setScrolledContent(this._view, this._body);
        this.actor.add_child(this._view);
        if (content.hint)
            this.actor.add_child(label(content.hint, 'peekpop-hint', true));
    }

    /**
     * Takes its size. It must be on the stage, for its style to count.
     *
     * @param {number} maxWidth
     * @param {number} maxHeight
     * @returns {number[]} the width and the height
     */
    fit(maxWidth, maxHeight) {
        const width = Math.floor(Math.min(this.actor.get_preferred_width(-1)[1], maxWidth));
        const fullHeight = this.actor.get_preferred_height(width)[1];
        if (fullHeight > maxHeight)
            this._view.vscrollbar_policy = this._stays ? St.PolicyType.AUTOMATIC : St.PolicyType.EXTERNAL;
        const height = Math.ceil(Math.min(fullHeight, maxHeight));
        this.actor.set_size(width, height);
        return [width, height];
    }

    /**
     * @param {number[]} point - on the stage
     * @returns {boolean}
     */
    contains(point) {
        return covers(this.actor, point);
    }

    /**
     * @param {number[]} point - on the stage
     * @returns {number} the row's index, or -1
     */
    rowAt(point) {
        return covers(this._view, point) ? this._rows.findIndex(row => covers(row, point)) : -1;
    }

    /** @param {number} index - or -1 */
    highlight(index) {
        this._rows.forEach((row, each) => row.set_style_pseudo_class(each === index ? 'selected' : null));
        const row = this._rows[index];
        if (row?.has_allocation())
            this._body.vadjustment.clamp_page(row.y, row.y + row.height);
    }

    /** @param {number} keysym */
    scroll(keysym) {
        const adjustment = this._body.vadjustment;
        const distances = {
            [Clutter.KEY_Up]: -adjustment.step_increment,
            [Clutter.KEY_Down]: adjustment.step_increment,
            [Clutter.KEY_Page_Up]: -adjustment.page_increment,
            [Clutter.KEY_Page_Down]: adjustment.page_increment,
            [Clutter.KEY_space]: adjustment.page_increment,
            [Clutter.KEY_Home]: -adjustment.upper,
            [Clutter.KEY_End]: adjustment.upper,
        };
        adjustment.value += distances[keysym] ?? 0;
    }
}

/**
 * @param {Clutter.Actor} actor
 * @param {number[]} point
 * @returns {boolean}
 */
function covers(actor, [x, y]) {
    const [left, top] = actor.get_transformed_position();
    const [width, height] = actor.get_transformed_size();
    return x >= left && x < left + width && y >= top && y < top + height;
}

/**
 * @param {string} text
 * @param {string} styleClass
 * @param {boolean} wraps - otherwise it is one line, which may end in an ellipsis
 * @returns {St.Label}
 */
function label(text, styleClass, wraps) {
    const actor = new St.Label({text, style_class: styleClass, x_expand: true});
    actor.clutter_text.set(wraps
        ? {line_wrap: true, line_wrap_mode: Pango.WrapMode.WORD_CHAR, ellipsize: Pango.EllipsizeMode.NONE}
        : {ellipsize: Pango.EllipsizeMode.END});
    // A hyphen at a line's end would read as part of an address. Each change of style replaces the attributes.
    actor.connect_after('style-changed', () => {
        const attributes = actor.clutter_text.get_attributes()?.copy() ?? Pango.AttrList.new();
        attributes.change(Pango.attr_insert_hyphens_new(false));
        actor.clutter_text.set_attributes(attributes);
    });
    return actor;
}

/**
 * @param {Caption} content
 * @param {string} styleClass
 * @param {boolean} wraps
 * @returns {St.BoxLayout} an icon, beside a title over a subtitle
 */
function caption({title, subtitle, icon}, styleClass, wraps) {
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
function rowActor(row, hasIconColumn) {
    const actor = caption(row, 'peekpop-row', false);
    if (hasIconColumn && !row.icon)
        actor.insert_child_at_index(new St.Widget({style_class: 'peekpop-no-icon'}), 0);
    actor.accessible_role = Atk.Role.MENU_ITEM;
    actor.accessible_name = row.title ?? '';
    return actor;
}

/**
 * @param {Paragraph} paragraph
 * @returns {St.Widget}
 */
function paragraphActor({style, text, label: number}) {
    const box = new St.BoxLayout({style_class: `peekpop-paragraph-${style}`});
    if (number)
        box.add_child(new St.Label({text: number, style_class: 'peekpop-number'}));
    box.add_child(label(text, '', true));
    return box;
}

/**
 * @param {string} path
 * @returns {St.Widget}
 */
function image(path) {
    // It loads in the background, so its room is fixed beforehand. Loading it to a width too would stretch it.
    const unit = St.ThemeContext.get_for_stage(global.stage).scale_factor;
    const {width, height} = IMAGE_SIZE;
    const picture = St.TextureCache.get_default().load_file_async(
        Gio.File.new_for_path(path), -1, height, unit, global.stage.get_resource_scale());
    picture.set({content_gravity: Clutter.ContentGravity.RESIZE_ASPECT, width: width * unit, height: height * unit});
    return new St.Bin({style_class: 'peekpop-image', child: picture});
}

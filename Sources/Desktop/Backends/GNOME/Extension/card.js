import Atk from 'gi://Atk';
import Clutter from 'gi://Clutter';
import Gio from 'gi://Gio';
import St from 'gi://St';

import {gettext as _} from 'resource:///org/gnome/shell/extensions/extension.js';

import {column, setScrolledContent} from './compat.js';
import {Paragraph, covers, label} from './paragraph.js';

/**
 * Model/Card.swift explains the fields, and limits their size. All text is plain,
 * and no label here reads markup.
 *
 * @typedef {import('./paragraph.js').ParagraphContent} ParagraphContent
 * @typedef {import('./paragraph.js').Passage} Passage
 * @typedef {{title?: string, subtitle?: string, icon?: string}} Caption
 * @typedef {Caption & {image?: string, swatch?: string, paragraphs: ParagraphContent[], rows: Caption[]}} Body
 * @typedef {Body & {hint?: string, mark?: number[], stays: boolean, isFull?: boolean}} Content
 */

/** A longer title is set in smaller type. */
const MAX_HEADLINE_CHARACTERS = 28;
/** A long card is laid out in batches as it is scrolled, since the whole desktop waits meanwhile. */
const BATCH = 40;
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
        this._content = content;
        const kinds = ['card', isMenu ? 'menu' : 'text', this._stays && 'stays', content.isFull && 'full'];
        this.actor = column({
            style_class: kinds.filter(Boolean).map(kind => `peekpop-${kind}`).join(' '),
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
        if (/^#[0-9a-f]{6}$/.test(content.swatch ?? '')) {
            const style = `background-color: ${content.swatch}`;
            this._body.add_child(new St.Widget({style_class: 'peekpop-swatch', style}));
        }
        /** @type {Paragraph[]} */
        this._paragraphs = [];
        this._addParagraphs();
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
        this._body.vadjustment.connectObject('notify::value', () => {
            const {value, upper, page_size: pageSize} = this._body.vadjustment;
            if (value > upper - 2 * pageSize)
                this._addParagraphs();
        }, this.actor);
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

    /**
     * @param {number[]} point - on the stage
     * @returns {Passage | undefined}
     */
    textAt(point) {
        return covers(this._view, point) ? this._paragraphs.map(each => each.textAt(point)).find(Boolean) : undefined;
    }

    /**
     * @param {number[]} point - on the stage
     * @returns {Passage | undefined}
     */
    referenceAt(point) {
        const isOnReferences = this._paragraphs.some(each => each.hasReferences && covers(each.actor, point));
        return isOnReferences ? this.textAt(point) : undefined;
    }

    /** What is selected, or else all of it. */
    copy() {
        const {title, paragraphs} = this._content;
        const all = [title ?? '', ...paragraphs.map(each => each.text)].join('\n');
        const selected = this._paragraphs.map(each => each.selection).find(Boolean);
        St.Clipboard.get_default().set_text(St.ClipboardType.CLIPBOARD, selected ?? all);
    }

    /**
     * @param {number} keysym
     * @returns {boolean} whether it is a key that scrolls
     */
    scroll(keysym) {
        const adjustment = this._body.vadjustment;
        const distances = {
            [Clutter.KEY_Up]: -adjustment.step_increment,
            [Clutter.KEY_Down]: adjustment.step_increment,
            [Clutter.KEY_Page_Up]: -adjustment.page_increment,
            [Clutter.KEY_Page_Down]: adjustment.page_increment,
            [Clutter.KEY_Home]: -adjustment.upper,
            [Clutter.KEY_End]: adjustment.upper,
        };
        adjustment.value += distances[keysym] ?? 0;
        return keysym in distances;
    }

    _addParagraphs() {
        const {length} = this._paragraphs;
        for (const content of this._content.paragraphs.slice(length, length + BATCH)) {
            const paragraph = new Paragraph(content, this._stays);
            this._paragraphs.push(paragraph);
            this._body.add_child(paragraph.actor);
        }
    }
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

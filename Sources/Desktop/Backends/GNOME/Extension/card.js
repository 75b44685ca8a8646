import Atk from 'gi://Atk';
import Clutter from 'gi://Clutter';
import St from 'gi://St';

import {gettext as _} from 'resource:///org/gnome/shell/extensions/extension.js';

import {column, setScrolledContent} from './compat.js';
import {Paragraph, covers, label} from './paragraph.js';
import {caption, handle, picture, rowActor, table} from './parts.js';

/**
 * Model/Presentation.swift explains the fields, and limits their size. All text is plain,
 * and no label here reads markup.
 *
 * @typedef {import('./paragraph.js').ParagraphContent} ParagraphContent
 * @typedef {import('./paragraph.js').Passage} Passage
 * @typedef {import('./parts.js').Caption} Caption
 * @typedef {{image?: import('./parts.js').Image, swatch?: string, paragraphs: ParagraphContent[]}} Body
 * @typedef {{rows: Caption[], actions?: Caption[], hint?: string, position?: string, handle?: string}} Foot
 * @typedef {{mark?: number[], stays: boolean, isFull?: boolean, isUpdate?: boolean, isPending?: boolean}} State
 * @typedef {Caption & Body & Foot & State} Content
 */

/** A long card is laid out in batches as it is scrolled, since the whole desktop waits meanwhile. */
const BATCH = 40;
/** A picture that has to make room gets no lower than this. */
const LOWEST_PICTURE = 64;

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
        this.isWide = Boolean(content.image) || content.paragraphs.some(({style}) => /listing|table/.test(style));
        const kinds = [
            'card', isMenu ? 'menu' : 'text', this._stays && 'stays', content.isFull && 'full', this.isWide && 'wide',
            content.isPending && 'pending',
        ];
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
        this.picture = content.image && picture(content.image);
        if (this.picture) {
            const name = {accessible_role: Atk.Role.IMAGE, accessible_name: content.image?.text ?? content.title};
            const frame = {style_class: 'peekpop-image', x_align: Clutter.ActorAlign.CENTER};
            this._body.add_child(new St.Bin({child: this.picture, ...frame, ...name}));
        }
        if (/^#[0-9a-f]{6}$/.test(content.swatch ?? '')) {
            const style = `background-color: ${content.swatch}`;
            this._body.add_child(new St.Widget({style_class: 'peekpop-swatch', style}));
        }
        /** @type {Paragraph[]} */
        this._paragraphs = [];
        this._shown = 0;
        this._addParagraphs();
        this._view = scrolled(this._body, this._stays);
        this._body.vadjustment.connectObject('notify::value', () => {
            const {value, upper, page_size: pageSize} = this._body.vadjustment;
            if (value > upper - 2 * pageSize)
                this._addParagraphs();
        }, this.actor);
        this.actor.add_child(this._view);

        const rows = isMenu ? content.rows : content.actions ?? [];
        this._rows = rows.map(row => rowActor(row, rows.some(({icon}) => icon)));
        this._list = column({style_class: 'peekpop-rows', accessible_role: Atk.Role.MENU});
        for (const row of isMenu && isAbove ? [...this._rows].reverse() : this._rows)
            this._list.add_child(row);
        this._listView = scrolled(this._list, this._stays);
        this._handle = content.handle ? handle(content.handle) : null;
        this._addFooter();
        this.actor.add_child(this._listView);
    }

    /** @returns {boolean} whether the arrow keys are for its actions, and not for scrolling */
    get steersActions() {
        return this._rows.length > 0 || this._handle !== null && !this._content.isFull;
    }

    /**
     * Takes its size. It must be on the stage, for its style to count.
     *
     * @param {number} maxWidth
     * @param {number} maxHeight
     * @returns {number[]} the width and the height
     */
    fit(maxWidth, maxHeight) {
        const measure = () => {
            const wide = Math.floor(Math.min(this.actor.get_preferred_width(-1)[1], maxWidth));
            return [wide, this.actor.get_preferred_height(wide)[1]];
        };
        if (this.picture) {
            const {width: full, height: tall} = this.picture;
            const room = Math.max(tall - (measure()[1] - maxHeight), LOWEST_PICTURE);
            const factor = Math.min(1, room / tall, maxWidth * 0.9 / full);
            this.picture.set_size(Math.floor(full * factor), Math.floor(tall * factor));
        }
        const [width, fullHeight] = measure();
        if (fullHeight > maxHeight) {
            // The text makes room for the actions.
            this._listView.height = Math.min(this._listView.get_preferred_height(width)[1], maxHeight * 0.75);
            for (const view of [this._view, this._listView])
                view.vscrollbar_policy = this._stays ? St.PolicyType.AUTOMATIC : St.PolicyType.EXTERNAL;
        }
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
        return covers(this._listView, point) ? this._rows.findIndex(row => covers(row, point)) : -1;
    }

    /**
     * @param {number[]} point - on the stage
     * @returns {boolean}
     */
    hasHandleAt(point) {
        return this._handle !== null && covers(this._handle, point);
    }

    /** @param {number} index - or -1 */
    highlight(index) {
        this._rows.forEach((row, each) => row.set_style_pseudo_class(each === index ? 'selected' : null));
        const row = this._rows[index];
        if (row?.has_allocation())
            this._list.vadjustment.clamp_page(row.y, row.y + row.height);
        // A screen reader follows the focus.
        if (this.actor.contains(global.stage.get_key_focus() ?? global.stage))
            (row ?? this.actor).grab_key_focus();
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

    /** @param {boolean} isDark */
    color(isDark) {
        this._paragraphs.forEach(paragraph => paragraph.color(isDark));
    }

    _addParagraphs() {
        for (const content of this._content.paragraphs.slice(this._shown, this._shown + BATCH)) {
            const paragraph = content.style === 'table' ? null : new Paragraph(content, this._stays);
            if (paragraph)
                this._paragraphs.push(paragraph);
            this._body.add_child(paragraph?.actor ?? table(content.text));
        }
        this._shown += BATCH;
    }

    _addFooter() {
        const {hint, position} = this._content;
        const visible = Boolean(hint ?? position ?? this._handle);
        const footer = new St.BoxLayout({style_class: 'peekpop-footer', visible});
        footer.add_child(hint ? label(hint, 'peekpop-hint', true) : new St.Widget({x_expand: true}));
        if (position)
            footer.add_child(new St.Label({text: position, style_class: 'peekpop-hint'}));
        if (this._handle)
            footer.add_child(this._handle);
        this.actor.add_child(footer);
    }
}

/**
 * @param {St.BoxLayout} content
 * @param {boolean} reactive
 * @returns {St.ScrollView}
 */
function scrolled(content, reactive) {
    const view = new St.ScrollView({
        style_class: 'vfade',
        hscrollbar_policy: St.PolicyType.NEVER,
        vscrollbar_policy: St.PolicyType.NEVER,
        overlay_scrollbars: true,
        reactive,
        visible: content.get_n_children() > 0,
        y_expand: true,
    });
    setScrolledContent(view, content);
    return view;
}

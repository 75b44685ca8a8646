import Clutter from 'gi://Clutter';
import Pango from 'gi://Pango';
import St from 'gi://St';

/**
 * @typedef {{style: string, text: string, label?: string, isRightToLeft?: boolean, roles?: string}} ParagraphContent
 * @typedef {{before: string, after: string}} Passage - the pointer is on the first character of `after`
 */

/**
 * For keywords, strings, comments and constants: on light, and on dark.
 *
 * @type {Record<string, number[]>}
 */
const INKS = {k: [0xb5371c, 0xffa348], s: [0x1b7a55, 0x5bc8af], c: [0x77767b, 0xa5a5aa], n: [0x4e57ba, 0xa8afff]};

/** One paragraph of a card, with its number in the margin. */
export class Paragraph {
    /**
     * @param {ParagraphContent} content
     * @param {boolean} isSelectable
     */
    constructor({style, text, label: number, isRightToLeft, roles}, isSelectable) {
        const direction = {text_direction: Clutter.TextDirection[isRightToLeft ? 'RTL' : 'LTR']};
        this.hasReferences = style === 'references';
        this.text = text;
        this.actor = new St.BoxLayout({style_class: `peekpop-paragraph-${style}`, ...direction});
        if (number)
            this.actor.add_child(new St.Label({text: number, style_class: 'peekpop-number', ...direction}));
        this._label = label(text, '', style !== 'listing');
        this._roles = roles;
        this._isDark = false;
        if (roles)
            this._label.connect_after('style-changed', () => this.color(this._isDark));
        this._label.set(direction);
        this.actor.add_child(this._label);
        if (isSelectable && !this.hasReferences)
            this._allowSelecting();
    }

    /** @returns {string} */
    get selection() {
        return this._label.clutter_text.has_key_focus() ? this._label.clutter_text.get_selection() ?? '' : '';
    }

    /**
     * @param {number[]} point - on the stage
     * @returns {Passage | undefined}
     */
    textAt([stageX, stageY]) {
        const text = this._label.clutter_text;
        if (!covers(text, [stageX, stageY]))
            return undefined;
        const [, x, y] = text.transform_stage_point(stageX, stageY);
        const [left, top] = text.get_layout_offsets();
        const scale = Pango.SCALE * text.get_resource_scale();
        const [isInside, index] = text.get_layout().xy_to_index((x - left) * scale, (y - top) * scale);
        const before = new TextDecoder().decode(new TextEncoder().encode(this.text).subarray(0, index));
        return isInside ? {before, after: this.text.slice(before.length)} : undefined;
    }

    /** @param {boolean} isDark */
    color(isDark) {
        this._isDark = isDark;
        if (!this._roles)
            return;
        const characters = [...this.text];
        const encoder = new TextEncoder();
        const offset = (/** @type {number} */ end) => encoder.encode(characters.slice(0, end).join('')).length;
        const attributes = this._label.clutter_text.get_attributes()?.copy() ?? Pango.AttrList.new();
        for (const {0: run, index = 0} of this._roles.matchAll(/k+|s+|c+|n+/g)) {
            const ink = INKS[run[0]][Number(isDark)];
            const [red, green, blue] = [16, 8, 0].map(shift => (ink >> shift & 0xff) * 0x101);
            const attribute = Pango.attr_foreground_new(red, green, blue);
            [attribute.start_index, attribute.end_index] = [offset(index), offset(index + run.length)];
            attributes.change(attribute);
        }
        this._label.clutter_text.set_attributes(attributes);
    }

    _allowSelecting() {
        const text = this._label.clutter_text;
        text.set({reactive: true, selectable: true, cursor_visible: true});
        this._label.connect_after('style-changed', () => text.set({
            selection_color: this._label.get_theme_node().lookup_color('-peekpop-selection', true)[1],
        }));
    }
}

/**
 * @param {Clutter.Actor} actor
 * @param {number[]} point
 * @returns {boolean}
 */
export function covers(actor, [x, y]) {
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
export function label(text, styleClass, wraps) {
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

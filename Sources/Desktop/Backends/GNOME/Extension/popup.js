import Clutter from 'gi://Clutter';
import St from 'gi://St';

import * as Main from 'resource:///org/gnome/shell/ui/main.js';

import {Card} from './card.js';
import {needCompositing, wantsMotion} from './compat.js';
import {Timer} from './timer.js';

// Lengths are in logical pixels.
/** From the pointer to the arrow's tip. It clears a line of text, and the cursor that hangs below the pointer. */
const POINTER_CLEARANCE = {above: 14, below: 20};
const ICON_CLEARANCE = 2;
const SCREEN_MARGIN = 12;
const ARROW_WIDTH = 26;
const ARROW_HEIGHT = 11;
/** Keeps the arrow off the card's round corners. */
const ARROW_INSET = 30;
const MAX_HEIGHT = {peek: 360, full: 520, large: 760};
/** How much larger it is at the pop than at the peek. */
const GROWTH = 0.06;
const PICTURE_MILLISECONDS = 150;
const SHADOW_MILLISECONDS = 50;

/** A card with an arrow that points at the press: its place on the screen, its colors and its motion. */
export class Popup {
    /**
     * Lays it out, and leaves it hidden.
     *
     * @param {Clutter.Actor} parent
     * @param {import('./card.js').Content} content
     * @param {import('./location.js').PointerLocation} location
     */
    constructor(parent, content, location) {
        const unit = St.ThemeContext.get_for_stage(global.stage).scale_factor;
        const area = workAreaAt(location);
        const anchor = anchorOf(location, unit);
        const roomAbove = anchor.top - area.y;
        const roomBelow = area.y + area.height - anchor.bottom;
        // The side does not depend on the size, so that the pop opens where the peek was.
        this.isAbove = roomAbove > roomBelow;
        this.location = location;
        this.stays = content.stays;
        this._isFull = content.isFull;
        this._markBox = content.mark?.map(length => Math.round(length * location.unit));
        this.card = new Card(content, this.isAbove);
        /** @type {Popup | null} */
        this._outgoing = null;
        this._timer = new Timer();

        this._actor = new St.Widget({style_class: 'peekpop-popup'});
        this._arrow = new St.DrawingArea({style_class: 'peekpop-arrow'});
        this._arrow.connect('repaint', () => drawArrow(this._arrow, this.isAbove));
        this._shadow = new St.Widget({style_class: 'peekpop-shadow'});
        this._actor.add_child(this._shadow);
        this._actor.add_child(this.card.actor);
        this._actor.add_child(this._arrow);
        parent.add_child(this._actor);

        St.Settings.get().connectObject(
            'notify::color-scheme', () => this._updateStyle(),
            'notify::high-contrast', () => this._updateStyle(), this._actor);
        this._updateStyle();

        const room = (Math.max(roomAbove, roomBelow) - SCREEN_MARGIN * unit) / (1 + GROWTH) - ARROW_HEIGHT * unit;
        // A picture or the actions are worth covering what was pressed.
        const mayCover = Boolean(content.image ?? content.actions?.length);
        const whole = (area.height - 2 * SCREEN_MARGIN * unit) / (1 + 2 * GROWTH);
        const size = mayCover || this.card.isWide ? 'large' : content.isFull ? 'full' : 'peek';
        const limit = content.rows.length > 0 ? Infinity : MAX_HEIGHT[size] * unit;
        this._place(anchor, area, Math.min(mayCover ? whole : room, limit), unit);
        this._actor.hide();
    }

    /** @param {Popup | null} previous - the one whose place it takes */
    open(previous) {
        if (this._markBox) {
            const [x, y, width, height] = this._markBox;
            const mark = new St.Widget({style_class: 'peekpop-mark', x: x - 1, y, width: width + 2, height});
            this._actor.get_parent()?.insert_child_below(mark, this._actor);
            this._actor.connect('destroy', () => mark.destroy());
        }
        needCompositing(true);
        this._actor.connect('destroy', () => needCompositing(false));
        this._actor.show();
        // A card that is panned, or only comes to stay, goes on from the size that it has.
        if (previous && (!this._isFull || previous._isFull) && this.location === previous.location)
            this._settleFrom(previous._actor.scale_x);
        else
            this._appear(!previous);
        this._replace(previous);
        if (!previous)
            this._addShadowLater();
    }

    /** Blurring it would hold the first frame up. */
    _addShadowLater() {
        this._shadow.opacity = 0;
        this._timer.start(SHADOW_MILLISECONDS, () => {
            this._shadow.ease({opacity: 255, duration: 80, mode: Clutter.AnimationMode.EASE_OUT_QUAD});
        });
    }

    /** @param {number} progress - from 0 to 1 */
    setProgress(progress) {
        if (!this.stays && wantsMotion())
            this._scaleTo(1 + GROWTH * Math.min(Math.max(progress || 0, 0), 1), 90);
    }

    fadeOut() {
        this._timer.stop();
        this._outgoing?.destroy();
        this._outgoing = null;
        this.card.actor.reactive = false;
        this._actor.ease({
            opacity: 0,
            duration: 100,
            mode: Clutter.AnimationMode.EASE_OUT_QUAD,
            onComplete: () => this.destroy(),
        });
    }

    destroy() {
        this._timer.stop();
        this._outgoing?.destroy();
        this._outgoing = null;
        this._actor.destroy();
    }

    _updateStyle() {
        const settings = St.Settings.get();
        const isDark = settings.color_scheme === St.SystemColorScheme.PREFER_DARK || Main.overview.visible;
        this.card.color(isDark);
        const classes = ['peekpop-popup', isDark ? 'peekpop-dark' : 'peekpop-light'];
        this._actor.style_class = [...classes, ...settings.high_contrast ? ['peekpop-contrast'] : []].join(' ');
    }

    /**
     * @param {{x: number, top: number, bottom: number}} anchor
     * @param {Rectangle} area
     * @param {number} maxHeight
     * @param {number} unit
     */
    _place(anchor, area, maxHeight, unit) {
        const margin = SCREEN_MARGIN * unit;
        const [width, cardHeight] = this.card.fit((area.width - 2 * margin) / (1 + 2 * GROWTH), maxHeight);
        const arrowWidth = ARROW_WIDTH * unit;
        const arrowHeight = ARROW_HEIGHT * unit;
        // The arrow covers the card's border.
        const height = cardHeight + arrowHeight - unit;

        const sideMargin = margin + width * GROWTH;
        const rightmost = area.x + area.width - sideMargin - width;
        const x = Math.round(clamp(anchor.x - width / 2, area.x + sideMargin, rightmost));
        const tip = Math.round(clamp(anchor.x - x, ARROW_INSET * unit, width - ARROW_INSET * unit));
        const beside = Math.round(this.isAbove ? anchor.top - height : anchor.bottom);
        const y = Math.round(clamp(beside, area.y + margin, area.y + area.height - margin - height));
        this._arrow.visible = y === beside;
        this._actor.set_position(x, y);
        // It grows away from the screen's edge.
        this._actor.set_pivot_point(tip / width, Number(this.isAbove === this._arrow.visible));
        this.card.actor.set_position(0, this.isAbove ? 0 : arrowHeight - unit);
        this._shadow.set({x: 0, y: this.card.actor.y, width, height: cardHeight});
        this._arrow.set_position(tip - arrowWidth / 2, this.isAbove ? cardHeight - unit : 0);
        this._arrow.set_size(arrowWidth, arrowHeight);
    }

    /** @param {number} scale */
    _settleFrom(scale) {
        this._actor.set_scale(scale, scale);
        if (this.stays)
            this._scaleTo(1, 90);
    }

    /**
     * The other stays in sight until this one's picture has loaded, or each step of a pan would flicker.
     *
     * @param {Popup | null} previous
     */
    _replace(previous) {
        const {picture} = this.card;
        if (!previous || !picture || picture.content) {
            previous?.destroy();
            return;
        }
        const swap = () => {
            this._timer.stop();
            this._actor.opacity = 255;
            this._outgoing?.destroy();
            this._outgoing = null;
        };
        this._outgoing = previous;
        this._actor.opacity = 0;
        this._timer.start(PICTURE_MILLISECONDS, swap);
        picture.connect('notify::content', swap);
    }

    /** @param {boolean} isFirst */
    _appear(isFirst) {
        if (!wantsMotion())
            return;
        this._actor.set_scale(0.9, 0.9);
        this._scaleTo(1, 160);
        if (isFirst) {
            // It can be seen in its first frame.
            this._actor.opacity = 128;
            this._actor.ease({opacity: 255, duration: 80, mode: Clutter.AnimationMode.EASE_OUT_QUAD});
        }
    }

    /**
     * @param {number} scale
     * @param {number} duration
     */
    _scaleTo(scale, duration) {
        this._actor.ease({scale_x: scale, scale_y: scale, duration, mode: Clutter.AnimationMode.EASE_OUT_CUBIC});
    }
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
function clamp(value, low, high) {
    return Math.max(low, Math.min(value, high));
}

/**
 * @param {{x: number, y: number}} point
 * @returns {Rectangle}
 */
function workAreaAt({x, y}) {
    const index = Main.layoutManager.monitors.findIndex(
        monitor => x >= monitor.x && x < monitor.x + monitor.width && y >= monitor.y && y < monitor.y + monitor.height);
    return Main.layoutManager.getWorkAreaForMonitor(Math.max(index, 0));
}

/**
 * @param {import('./location.js').PointerLocation} location
 * @param {number} unit
 * @returns {{x: number, top: number, bottom: number}} what the popup points at, and leaves uncovered
 */
function anchorOf(location, unit) {
    const {above, below} = POINTER_CLEARANCE;
    if (!location.iconBox)
        return {x: location.x, top: location.y - above * unit, bottom: location.y + below * unit};
    const [x, y, width, height] = location.iconBox;
    return {x: x + width / 2, top: y - ICON_CLEARANCE * unit, bottom: y + height + ICON_CLEARANCE * unit};
}

/**
 * @param {St.DrawingArea} area
 * @param {boolean} pointsDown
 */
function drawArrow(area, pointsDown) {
    const [width, height] = area.get_surface_size();
    const line = height / ARROW_HEIGHT;
    const context = area.get_context();
    const useColor = (/** @type {string} */ name) => {
        const {red, green, blue, alpha} = area.get_theme_node().get_color(name);
        context.setSourceRGBA(red / 255, green / 255, blue / 255, alpha / 255);
    };
    if (!pointsDown) {
        context.translate(0, height);
        context.scale(1, -1);
    }
    const base = line / 2;
    const tip = height - line;
    context.moveTo(0, base);
    context.curveTo(width * 0.28, base, width * 0.38, tip, width / 2, tip);
    context.curveTo(width * 0.62, tip, width * 0.72, base, width, base);
    const outline = context.copyPath();
    context.lineTo(width, 0);
    context.lineTo(0, 0);
    useColor('-peekpop-fill');
    context.fill();
    context.appendPath(outline);
    context.setLineWidth(line);
    useColor('-peekpop-outline');
    context.stroke();
    context.$dispose();
}

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Shell from 'gi://Shell';

/** In logical pixels. Whoever is served gets no picture of anything further from the press. */
const REACH = 256;

/**
 * A picture of the screen near the pointer. It goes to no file.
 *
 * @param {number[]} wanted - x, y, width and height in logical pixels
 * @param {import('./location.js').PointerLocation} location
 * @returns {Promise<string>} JSON, with the area that is on the screen and the PNG in base 64
 */
export async function capturePatch(wanted, {x, y, unit}) {
    const [wantedX, wantedY, wantedWidth, wantedHeight] = wanted.map(length => length * unit);
    const left = Math.round(Math.max(wantedX, x - REACH * unit, 0));
    const top = Math.round(Math.max(wantedY, y - REACH * unit, 0));
    const width = Math.round(Math.min(wantedX + wantedWidth, x + REACH * unit, global.stage.width)) - left;
    const height = Math.round(Math.min(wantedY + wantedHeight, y + REACH * unit, global.stage.height)) - top;
    if (!(width > 0 && height > 0))
        throw new Error('the area is not near the pointer');
    const stream = Gio.MemoryOutputStream.new_resizable();
    await new Shell.Screenshot().screenshot_area(left, top, width, height, stream);
    stream.close(null);
    const area = [left, top, width, height].map(length => length / unit);
    return JSON.stringify({area, png: GLib.base64_encode(stream.steal_as_bytes().toArray())});
}

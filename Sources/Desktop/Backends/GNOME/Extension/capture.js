import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Shell from 'gi://Shell';

/** In logical pixels. It holds a long word on either side of the pointer, and no more. */
const PATCH = {width: 400, height: 56};

/**
 * A picture of the window's part around the pointer. It goes to no file.
 *
 * @param {import('./location.js').PointerLocation} location
 * @returns {Promise<string>} JSON, with the area in logical pixels and the PNG in base 64
 */
export async function capturePatch({x, y, unit, frame}) {
    if (!frame)
        throw new Error('no window is under the pointer');
    const left = Math.round(Math.max(x - PATCH.width * unit / 2, frame.x, 0));
    const top = Math.round(Math.max(y - PATCH.height * unit / 2, frame.y, 0));
    const width = Math.round(Math.min(x + PATCH.width * unit / 2, frame.x + frame.width, global.stage.width)) - left;
    const height = Math.round(Math.min(y + PATCH.height * unit / 2, frame.y + frame.height, global.stage.height)) - top;
    const stream = Gio.MemoryOutputStream.new_resizable();
    await new Shell.Screenshot().screenshot_area(left, top, width, height, stream);
    stream.close(null);
    const area = [left, top, width, height].map(length => length / unit);
    return JSON.stringify({area, png: GLib.base64_encode(stream.steal_as_bytes().toArray())});
}

// A list whose rows have a preview, a pop and an action. Run it with: gjs -m peek-list.js

import Gtk from 'gi://Gtk?version=4.0';
import PeekPop from 'gi://PeekPop?version=1';
import PeekPopGtk from 'gi://PeekPopGtk?version=1';

Gtk.init();
const app = new Gtk.Application();
const planets = Gtk.StringList.new(['Mercury', 'Venus', 'Earth', 'Mars']);
const rows = new Gtk.SignalListItemFactory();
rows.connect('bind', (_, row) => row.set_child(new Gtk.Label({label: row.item.string, heightRequest: 60})));
const model = new Gtk.NoSelection({model: planets});
const view = new Gtk.ListView({model, factory: rows, widthRequest: 400, heightRequest: 400});

new PeekPopGtk.Controller({widget: view}).connect('prepare-item', (_, item, position) => {
    const content = new Gtk.Label({label: `All about ${item.string}`});
    const preview = new PeekPop.Preview({content, width: 240, height: 120});
    preview.connect('open', () => app.activeWindow.set_title(item.string));
    preview.add_action('Remove').connect('activate', () => planets.remove(position));
    return preview;
});
app.connect('activate', () => new Gtk.Window({application: app, title: 'Planets', child: view}).present());
app.run([]);

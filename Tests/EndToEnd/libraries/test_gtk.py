"""PeekPopGtk.Controller on real widgets."""

import time

import pytest
from testkit.harness import wait_until

RED, BLUE = 0xFF0000, 0x0000FF
WINDOW = """
    gi.require_version("PeekPopGtk", "1")
    from gi.repository import Gdk, Gtk, PeekPopGtk

    style = Gtk.CssProvider()
    style.load_from_data(b".red { background: #f00; } .blue { background: #00f; }")
    Gtk.StyleContext.add_provider_for_display(Gdk.Display.get_default(), style, 800)
    Gtk.Settings.get_default().props.gtk_enable_animations = False
    window = Gtk.ApplicationWindow(default_width=600, default_height=500, decorated=False)
    preview = watch(PeekPop.Preview(content=Gtk.Box(css_classes=["red"]), width=200, height=100), "open", "dismiss")

    def show(child):
        window.set_child(child)
        window.present()

    def labels():
        factory = Gtk.SignalListItemFactory()
        factory.connect("bind", lambda _, row: row.set_child(Gtk.Label(label=row.get_item().get_string())))
        return factory

    def middle(widget, view):
        return widget.translate_coordinates(view, widget.get_width() / 2, widget.get_height() / 2)

    def descendants(widget):
        return [widget, *(each for child in widget for each in descendants(child))]

    def is_label(widget):
        return isinstance(widget, Gtk.Label) and widget.get_mapped()

    def label(text):
        return next((w for w in descendants(window) if is_label(w) and w.get_text() == text), None)

    numbers = Gtk.NoSelection(model=Gtk.StringList.new([f"n{i}" for i in range(5000)]))
"""
UI = """<interface>
  <object class="GtkButton" id="button"><property name="label">Press</property></object>
  <menu id="menu"><item>
    <attribute name="label">Share</attribute>
    <attribute name="action">win.share</attribute>
    <attribute name="target">mail</attribute>
  </item></menu>
  <object class="PeekPopGtkController">
    <property name="widget">button</property>
    <property name="preview"><object class="PeekPopPreview">
      <property name="menu-model">menu</property>
      <property name="content"><object class="GtkBox"><style><class name="red"/></style></object></property>
    </object></property>
  </object>
</interface>"""
TEMPLATE = """<interface><template class="GtkListItem">
  <property name="activatable">false</property>
  <property name="child"><object class="GtkLabel"><binding name="label">
    <lookup name="string" type="GtkStringObject"><lookup name="item">GtkListItem</lookup></lookup>
  </binding></object></property>
</template></interface>"""
BUILT = f"Gtk.BuilderListItemFactory.new_from_bytes(None, GLib.Bytes.new({TEMPLATE.encode()!r}))"
VIEWS = {
    "list": "view = Gtk.ListView(model=numbers, factory=labels())",
    "grid": "view = Gtk.GridView(model=numbers, factory=labels())",
    "columns": "view = Gtk.ColumnView(model=numbers); view.append_column(Gtk.ColumnViewColumn(factory=labels()))",
    "template": f"view = Gtk.ListView(model=numbers, factory={BUILT})",
}


@pytest.fixture
def app(screen, start_puppet):
    return start_puppet(WINDOW)


def show(app, screen, child):
    app.do(f"show({child})")
    screen.until(lambda shot: shot.brightness(590, 490) > 0.5, "the window")


@pytest.fixture
def button(app, screen):
    app.do("button = watch(Gtk.Button(), 'clicked'); peeks = PeekPopGtk.Controller(widget=button, preview=preview)")
    show(app, screen, "button")
    return app


def test_a_ui_file_alone_gives_a_preview_and_a_menu(app, screen):
    app.do(f"PeekPopGtk.init(); button = Gtk.Builder.new_from_string({UI!r}, -1).get_object('button')")
    app.do("share = Gio.SimpleAction.new('share', GLib.VariantType('s')); window.add_action(share)")
    app.do("share.connect('activate', lambda _, target: note('share', target.unpack()))")
    show(app, screen, "button")
    screen.hold(300, 250)
    screen.until(lambda shot: shot.find(RED), "the preview")
    screen.move(300, 150)
    wait_until(lambda: app.get("label('Share') is not None and label('Share').get_width() > 0"), "the actions")
    screen.release()
    screen.click(*map(int, app.get("middle(label('Share'), window)")))
    app.heard("share mail")


def test_content_and_size_may_change_while_the_preview_shows(button, screen):
    button.do("peeks.peek_at(10, 10)")
    screen.until(lambda shot: (box := shot.find(RED)) and (box.width, box.height) == (200, 100), "the preview")
    button.do("preview.set_content(Gtk.Box(css_classes=['blue'])); preview.set_size(300, 150)")
    screen.until(lambda shot: (box := shot.find(BLUE)) and (box.width, box.height) == (300, 150), "the new content")


@pytest.mark.parametrize("kind", VIEWS)
def test_a_recycled_row_gives_its_present_item_and_is_not_activated(app, screen, kind):
    app.do(VIEWS[kind])
    app.do("peeks = PeekPopGtk.Controller(widget=watch(view, 'activate'))")
    app.do("peeks.connect('prepare-item', lambda _, item, position: note('item', item.get_string(), position))")
    show(app, screen, "Gtk.ScrolledWindow(child=view)")

    def far_down():
        # At some offsets GTK 4.8 shows no row after a jump, so each try moves on a little.
        app.do("bar = view.get_vadjustment(); bar.props.value = max(bar.props.value + 1, bar.props.upper * 0.8)")
        # Rows keep their old places until the next frame.
        frame = app.get("view.queue_draw() or view.get_frame_clock().get_frame_counter()")
        wait_until(lambda: app.get("view.get_frame_clock().get_frame_counter()") > frame, "a frame")
        labels = app.get("[(w.get_text(), middle(w, view)[1]) for w in descendants(view) if is_label(w)]")
        return [name for name, y in labels if 100 < y < 400 and int(name[1:]) > 3000]

    name = wait_until(far_down, "the scrolling")[0]
    app.do(f"peeks.peek_at(*middle(label('{name}'), view))")
    assert app.get("notes") == [f"item {name} {name[1:]}"]


@pytest.mark.parametrize("box", ["ListBox", "FlowBox"])
def test_a_box_gives_the_widget_of_its_row(app, screen, box):
    app.do(f"view = Gtk.{box}(); [view.append(Gtk.Label(label=name)) for name in 'abc']")
    app.do("peeks = PeekPopGtk.Controller(widget=view)")
    app.do("peeks.connect('prepare-item', lambda _, row, position: note(row.get_child().get_text(), position))")
    show(app, screen, "view")
    app.do("peeks.peek_at(*middle(label('b'), view))")
    assert app.get("notes") == ["b 1"]


@pytest.mark.parametrize(
    "make", ["Gtk.Label(label={!r}, xalign=0, yalign=0)", "Gtk.TextView(buffer=Gtk.TextBuffer(text={!r}))"]
)
def test_a_word_is_found_in_text_and_a_range_becomes_the_source(app, screen, make):
    app.do(f"text = {make.format('déjà vu encore')}; peeks = PeekPopGtk.Controller(widget=text)")
    app.do("watch(peeks, 'prepare-text')")
    show(app, screen, "text")

    def source(start, end):
        app.do(f"peeks.set_source_range(preview, {start}, {end})")
        return app.get("preview.get_properties('source-x', 'source-y', 'source-width', 'source-height')")

    for offset in (3, 4, 6):
        x, y, width, height = source(offset, offset + 1)
        app.do(f"peeks.peek_at({x + width / 2}, {y + height / 2})")
    app.do("peeks.peek_at(500, 400)")
    assert app.get("notes") == ["prepare-text déjà 3", "prepare-text vu 6"]
    last, whole = source(13, 14), source(0, 2**31 - 1)
    assert whole[0] + whole[2] == last[0] + last[2] and whole[2] > 50


def test_a_removed_controller_leaves_the_widget_as_it_was(button, screen):
    button.do("peeks.peek_at(10, 10); peeks.set_widget(None)")
    assert button.heard("dismiss") == ["dismiss"]
    screen.until(lambda shot: shot.brightness(20, 480) > 0.5 and not shot.find(RED), "the preview to go")
    screen.click(300, 250)
    assert button.heard("clicked") == ["clicked"]


@pytest.mark.parametrize("deed", ["peeks.set_widget(None)", "window.set_child(None)", "window.destroy()"])
def test_any_handler_may_take_away_what_it_was_called_for(button, deed):
    for emitter, signal in [("peeks", "prepare"), ("preview", "show"), ("preview", "dismiss")]:
        button.do(f"""
            window = Gtk.Window(child=Gtk.Button())
            window.present()
            peeks = PeekPopGtk.Controller(widget=window.get_child(), preview=preview)
            handler = {emitter}.connect("{signal}", lambda *_: note("called") or {deed})
            peeks.peek_at(1, 1)
            peeks.cancel()
            {emitter}.disconnect(handler)
        """)
        button.heard("called")
        assert not button.get("peeks.is_peeking()")


@pytest.mark.parametrize(
    ("content", "cause"), [("Gio.Menu()", "must be a widget"), ("button", "must not have a parent")]
)
def test_wrong_content_gets_a_critical(button, content, cause):
    button.do(f"preview.set_content({content}); peeks.peek_at(10, 10)")
    assert cause in button.complaints()


def test_a_controller_that_is_added_at_every_bind_replaces_the_last(app, screen):
    app.do(VIEWS["list"])
    show(app, screen, "Gtk.ScrolledWindow(child=view)")
    app.do("added = [PeekPopGtk.Controller(widget=label('n1')) for _ in range(3)]")
    wait_until(lambda: app.get("[each.get_widget() is not None for each in added]") == [False, False, True])


def test_the_long_press_can_be_switched_off_and_tuned(button, screen):
    button.do("peeks.props.long_press_time = 0; peeks.connect('prepare', lambda *a: note(a[3].value_nick))")
    screen.hold(300, 250)
    # Longer than the default.
    time.sleep(0.8)
    screen.release()
    assert button.heard("clicked") == ["clicked"]
    button.do("peeks.props.long_press_time = 20")
    screen.hold(300, 250)
    button.heard("long-press")


def test_previews_their_content_and_controllers_are_freed(button):
    button.do("""
        kept = []

        def prepare(*_):
            preview = PeekPop.Preview(content=Gtk.Label())
            kept.extend(each.weak_ref() for each in (preview, preview.props.content, preview.add_action("Do")))
            return preview

        for _ in range(50):
            peeks = PeekPopGtk.Controller(widget=button)
            peeks.connect("prepare", prepare)
            kept.append(peeks.weak_ref())
            peeks.peek_at(10, 10)
            peeks.set_widget(None)
        kept.append(PeekPopGtk.Controller(widget=Gtk.Label()).weak_ref())
        del peeks
    """)
    assert button.get("len(kept)") == 201
    wait_until(lambda: button.get("sum(each() is not None for each in kept)") == 0, "all to be freed")

import pytest
from testkit.gallery import ALBUM, BANNER, CANVAS, FLOWER, NEIGHBOUR, WHITE, pan


def test_a_pan_scrubs_through_an_album_and_a_pop_opens_where_it_got_to(finger, screen, start_gallery):
    gallery = start_gallery("pan")
    assert gallery.peek(finger, ALBUM) == "photo/ridge-dawn"
    gallery.preview()
    screen.until(lambda shot: shot.brightness(400, 150) > 0.6, "the dawn sky")
    pan(finger, dx=55)
    gallery.expect("index 5")
    screen.until(lambda shot: shot.brightness(400, 150) < 0.35, "the night sky")
    finger.pop()
    assert gallery.expect("open") == "open photo/ridge-night"
    assert gallery.said("index") == ["1", "2", "3", "4", "5"]


def test_a_pan_steps_through_neighbours_both_ways(finger, start_gallery):
    gallery = start_gallery("pan")
    gallery.peek(finger, NEIGHBOUR)
    pan(finger, dx=7)
    pan(finger, dx=-21)
    gallery.let_go(finger)
    assert gallery.said("index") == ["4", "3", "2", "1"]
    assert gallery.said("open") == []


def test_a_pan_sets_a_value_that_stays(finger, screen, start_gallery):
    gallery = start_gallery("pan")
    sky = (100, 470)
    assert screen.shot().brightness(*sky) > 0.5
    gallery.peek(finger, BANNER)
    # A quarter of the 60 mm that cross the view, of which the margins take a little.
    pan(finger, dx=15)
    gallery.let_go(finger)
    assert int(gallery.said("nightfall")[0].rstrip("%")) == pytest.approx(78, abs=2)
    gallery.cleared()
    assert screen.shot().brightness(*sky) < 0.4


def test_the_flower_follows_both_phases(finger, screen, start_gallery):
    gallery = start_gallery("force")
    mint, rose = 0x6FE0B5, 0xFF7EB0

    def ring(colour):
        return lambda shot: (box := shot.find(colour)) and box.width > 300

    gallery.grip(*FLOWER)
    finger.peek()
    screen.until(ring(mint), "the ring of the preview phase")
    gallery.let_go(finger)
    screen.until(lambda shot: not ring(mint)(shot), "the flower to close")
    gallery.grip(*FLOWER)
    finger.force_click(pop=True)
    screen.until(ring(rose), "the ring of the commit phase")
    assert gallery.said("flower") == ["budded", "closed", "budded", "bloomed"]


def test_the_brush_follows_raw_force(finger, screen, start_gallery):
    gallery = start_gallery("force")

    def thickness(y):
        return lambda shot: sum(shot.colour(650, row) != WHITE for row in range(y - 40, y + 40))

    finger.pad.touch()
    widths = []
    for y, force, reading in [(200, 0.2, "force 51 of 253"), (400, 1, "force 253 of 253")]:
        finger.feed.sendall(finger.pad.move(0.3, force=force).take().encode())
        gallery.expect(reading)
        screen.hold(CANVAS.left + 40, y)
        gallery.expect("button down")
        screen.move(CANVAS.right - 40, y)
        gallery.let_go()
        widths.append(screen.until(thickness(y), "the stroke"))
    assert widths == pytest.approx([3, 45], abs=2)

"""The settings app in GNOME, with a later GTK and libadwaita than it is built against."""

from testkit.accessible import application
from testkit.gnome import PlainApp, popup_texts, wait_for_agent
from testkit.harness import BIN, run, steps, wait_until
from testkit.session import OWN


def test_from_the_first_start_to_a_definition_at_the_users_own_level(shell, hand, start):
    program = start(BIN / "peekpop-settings")
    try:
        app = application(program.process)
        app.find("You have no bindings")
        app.button("Set Up").activate()
        app.find("Force click has been set up")
        wait_for_agent(shell)
        for question in app.all("Not Now", "button"):
            question.activate()
        app.find("Sensitivity", "slider").value = 0
        wait_until(lambda: OWN.exists() and "sensitivity = light" in OWN.read_text())

        hand.point(*shell.window("PeekPop Settings").middle).begin()
        assert steps(hand.events.until("claimed")) == ["claimed"]
        hand.play(hand.pad.move(0.4, force=0.57), until="peek")
        app.find("That shows a preview")
        hand.release()

        # In another app, the press is the agent's again.
        hand.point(*PlainApp(shell, start, text="running").spot_of_text()).begin()
        hand.play(hand.pad.move(0.6, force=0.57), until="peek")
        assert popup_texts(shell)[0] == "running"
        hand.release()
        assert "CRITICAL" not in program.log()
    finally:
        assert run("peekpopctl", "setup", "--undo").returncode == 0

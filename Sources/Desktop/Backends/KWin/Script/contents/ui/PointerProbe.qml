// An invisible window under the pointer. It takes a click back and notices the button's release, both without a grab.
//
// Both rest on one rule of KWin's: while a button is down, the pointer enters no window.
import QtQuick
import org.kde.kwin

Window {
    id: probe

    // Called once the app has lost the pointer.
    property var whenTaken: null
    property var waiting: []
    // Where the agent gives the app its release. The probe does not follow the pointer there. From then on KWin takes
    // the button for up, so the user's own release comes to the probe.
    property var avoided: null
    property bool isReleased: false
    // KWin's own view of this window, while it shows.
    property var managed: null

    function takeClick(callback: var): void {
        stop();
        whenTaken = callback;
        // A popup gets the keys, so the agent's Escape cannot reach an app.
        flags = Qt.Popup | Qt.FramelessWindowHint | Qt.BypassWindowManagerHint;
        appear();
        Qt.callLater(withdrawPointer);
    }

    function awaitRelease(callback: var): void {
        waiting.push(callback);
        if (!avoided)
            linger.stop();
        if (isReleased)
            released();
        else
            appear();
    }

    // The user's own release may come after the press has ended. In Firefox it would still follow the link.
    function stopSoon(mayBeHeld: bool): void {
        if (!visible || linger.running || waiting.length > 0 && !avoided)
            return;
        linger.interval = mayBeHeld && avoided && !isReleased ? 10000 : 120;
        linger.restart();
    }

    function stop(): void {
        linger.stop();
        whenTaken = null;
        waiting = [];
        avoided = null;
        isReleased = false;
        managed = null;
        workspaceSignals.target = null;
        visible = false;
        flags = Qt.ToolTip | Qt.FramelessWindowHint | Qt.BypassWindowManagerHint;
    }

    function appear(): void {
        follow();
        // Connected first: KWin may add the window before `visible` has told of its change.
        workspaceSignals.target = Workspace;
        visible = true;
    }

    function follow(): void {
        if (avoided && Math.hypot(Workspace.cursorPos.x - avoided.x, Workspace.cursorPos.y - avoided.y) < 2)
            return;
        x = Workspace.cursorPos.x - width / 2;
        y = Workspace.cursorPos.y - height / 2;
    }

    // When a window starts to move, KWin takes the pointer from the app that has it. That app drops its click, and the
    // release goes to nobody. Announcing a move of this window has that effect and no other.
    function withdrawPointer(): void {
        if (!whenTaken || !managed)
            return;
        const callback = whenTaken;
        whenTaken = null;
        const window = managed;
        window.interactiveMoveResizeStarted();
        window.interactiveMoveResizeFinished();
        callback();
    }

    function released(): void {
        isReleased = visible;
        if (waiting.length > 0 || linger.running)
            finish();
    }

    function finish(): void {
        const callbacks = waiting;
        stop();
        callbacks.forEach(callback => callback());
    }

    title: "peekpop probe"
    width: 8
    height: 8
    color: "transparent"
    flags: Qt.ToolTip | Qt.FramelessWindowHint | Qt.BypassWindowManagerHint
    transientParent: null

    // A window's first frame is slow, and a click has to be taken before it is let go.
    Component.onCompleted: {
        appear();
        Qt.callLater(stop);
    }

    Timer {
        id: linger

        onTriggered: probe.finish()
    }

    // It reaches far beyond the window, because KWin tells its own windows of an entry in the screen's coordinates.
    MouseArea {
        anchors.fill: parent
        anchors.margins: -100000
        hoverEnabled: true
        acceptedButtons: Qt.NoButton
        // Later, since KWin is still moving the pointer's focus.
        onEntered: {
            if (!probe.avoided)
                Qt.callLater(probe.released);
        }

        // Unlike the area, it hears of a release whose press it has not seen.
        TapHandler {
            onPointChanged: Qt.callLater(probe.released)
        }
    }

    Connections {
        id: workspaceSignals

        function onWindowAdded(window: var): void {
            if (window.caption !== probe.title || !String(window).startsWith("KWin::InternalWindow"))
                return;
            probe.managed = window;
            Qt.callLater(probe.withdrawPointer);
        }

        function onCursorPosChanged(): void {
            probe.follow();
        }

        target: null
    }
}

// peekpop's part in KWin. It does what the agent says, and decides nothing.
import QtQuick
import org.kde.kwin

Item {
    id: root

    property point pressedAt
    property int popupSerial

    function describe(window: var): var {
        const rectangle = area => [area.x, area.y, area.width, area.height];
        return {
            desktopFile: window.desktopFileName,
            class: window.resourceClass,
            process: window.pid,
            title: window.captionNormal,
            frame: rectangle(window.frameGeometry),
            surface: rectangle(window.bufferGeometry),
            scale: window.output.devicePixelRatio,
            hasFocus: window.active,
            isX11: String(window).startsWith("KWin::X11Window")
        };
    }

    function spot(): var {
        const [window] = Workspace.windowAt(pressedAt);
        const isApp = window && !String(window).startsWith("KWin::InternalWindow");
        return {
            x: pressedAt.x,
            y: pressedAt.y,
            window: isApp ? describe(window) : null
        };
    }

    function show(content: var): void {
        const screen = Workspace.screenAt(pressedAt);
        popup.present(content, pressedAt, Workspace.clientArea(KWin.MaximizeArea, screen, Workspace.currentDesktop));
    }

    function obey(command: var): void {
        switch (command.name) {
        case "begin":
            pressedAt = Workspace.cursorPos;
            popup.progress = 0;
            agent.answer(command, spot());
            break;
        case "takeClick":
            probe.takeClick();
            break;
        case "awaitRelease":
            probe.awaitRelease(() => agent.answer(command, true));
            break;
        case "stopWaiting":
            probe.stop();
            break;
        case "show":
            popupSerial = command.serial;
            show(command.popup);
            agent.answer(command, popup.isAbove);
            break;
        case "progress":
            popup.progress = command.progress;
            break;
        case "hide":
            popup.dismiss();
            break;
        }
    }

    AgentLink {
        id: agent

        onCommand: command => root.obey(command)
        onFinished: {
            probe.stop();
            popup.dismiss();
        }
    }

    PointerProbe {
        id: probe
    }

    PopupWindow {
        id: popup

        onClosedByUser: agent.report({
            event: "closed",
            serial: root.popupSerial
        })
    }
}

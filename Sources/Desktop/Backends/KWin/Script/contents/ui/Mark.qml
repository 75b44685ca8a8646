// Tints what was pressed, for as long as its card is up.
import QtQuick

Window {
    id: mark

    // x, y, width and height.
    required property var area
    // KWin reads this: the pointer passes through.
    readonly property bool outputOnly: true

    title: "peekpop mark"
    color: "transparent"
    flags: Qt.ToolTip | Qt.FramelessWindowHint | Qt.BypassWindowManagerHint
    transientParent: null

    onAreaChanged: {
        if (area)
            setGeometry(area[0] - 1, area[1], area[2] + 2, area[3]);
        visible = Boolean(area);
        // KWin asks its own windows for no first frame.
        update();
    }

    // Made anew each time. Where nothing has changed, Qt would send no frame to a window that shows again.
    Repeater {
        model: mark.area ? 1 : 0

        Rectangle {
            anchors.fill: parent
            radius: 4
            color: Qt.rgba(1, 0.84, 0.04, 0.38)
        }
    }
}

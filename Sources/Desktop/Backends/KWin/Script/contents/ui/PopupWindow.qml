// Places a card above or below the pointer, and grows it with the press.
import QtQuick
import org.kde.kirigami as Kirigami

Window {
    id: popup

    property var content: null
    // Called once, after the next frame.
    property var whenDrawn: null
    property real progress: 0
    property point pointer
    property rect area
    readonly property bool stays: content?.stays ?? false
    readonly property bool isFull: content?.isFull ?? false
    // KWin reads this: the pointer passes through a popup that goes with the press.
    readonly property bool outputOnly: !stays

    readonly property int unit: Kirigami.Units.gridUnit
    readonly property bool mayMove: Kirigami.Units.longDuration > 1
    readonly property int shadowSize: 20
    readonly property int screenMargin: 8
    // Clears the pressed line of text, and below it the pointer's arrow too.
    readonly property int gapAbove: 24
    readonly property int gapBelow: 30
    readonly property real roomAbove: pointer.y - gapAbove - area.top - screenMargin
    readonly property real roomBelow: area.bottom - pointer.y - gapBelow - screenMargin
    // The content has no say in this, so the popup keeps its side from the peek to the pop.
    readonly property bool isAbove: roomAbove >= Math.min(unit * 20, roomBelow)

    signal reported(var event)
    signal closedByUser
    signal copied(string text)

    function textAt(point: point): var {
        return stays ? card.textAt(Qt.point(point.x - x - card.x, point.y - y - card.y)) : null;
    }

    function highlight(row: int): void {
        card.highlight(row);
    }

    function present(next: var, at: point, within: rect): void {
        // KWin reads the flags when a window appears. It gives a Qt.Popup the keys, and closes it at a click outside.
        if (next.stays !== stays)
            dismiss();
        flags = (next.stays ? Qt.Popup : Qt.ToolTip) | Qt.FramelessWindowHint | Qt.BypassWindowManagerHint;
        pointer = at;
        area = within;
        content = next;
        card.layOut();
        place();
        visible = true;
        update();
    }

    // In one step, as KWin draws the window anew at every change of its size.
    function place(): void {
        if (!content)
            return;
        const rightmost = area.right - screenMargin - card.width;
        const left = Math.max(area.left + screenMargin, Math.min(pointer.x - card.width / 2, rightmost));
        const beside = isAbove ? pointer.y - gapAbove - card.height : pointer.y + gapBelow;
        const top = Math.max(area.top + screenMargin, Math.min(beside, area.bottom - screenMargin - card.height));
        card.hasArrow = Math.abs(top - beside) < 2;
        setGeometry(left - shadowSize, top - shadowSize, card.width + 2 * shadowSize, card.height + 2 * shadowSize);
    }

    function dismiss(): void {
        content = null;
        visible = false;
    }

    function closeForUser(): void {
        if (content)
            closedByUser();
        dismiss();
    }

    title: "peekpop"
    color: "transparent"
    transientParent: null

    onClosing: closeForUser()
    onFrameSwapped: {
        const callback = whenDrawn;
        whenDrawn = null;
        if (content)
            callback?.();
    }

    // To the user, the shadow is outside.
    MouseArea {
        anchors.fill: parent
        acceptedButtons: Qt.AllButtons
        onPressed: popup.closeForUser()
    }

    Card {
        id: card

        property real growth: popup.stays || !popup.mayMove ? 1 : 0.9 + 0.1 * popup.progress

        x: popup.shadowSize
        y: popup.shadowSize
        width: Math.min(wantedWidth, popup.area.width - 2 * popup.screenMargin)
        // A picture or the actions are worth covering what was pressed.
        maximumHeight: mayCover ? Math.min(popup.unit * 42, popup.area.height - 2 * popup.screenMargin) : Math.min(popup.unit * (popup.isFull || hasColumns ? 26 : 20), popup.isAbove ? popup.roomAbove : popup.roomBelow)
        tip: Qt.point(popup.pointer.x - popup.x - x, popup.isAbove ? height : 0)
        content: popup.content
        focus: true
        onHeightChanged: Qt.callLater(popup.place)
        onWidthChanged: Qt.callLater(popup.place)
        onOtherKeyPressed: popup.closeForUser()
        onReported: event => popup.reported(event)
        onCopied: text => popup.copied(text)

        transform: Scale {
            origin.x: card.tip.x
            origin.y: card.tip.y
            xScale: card.growth
            yScale: card.growth
        }

        Behavior on growth {
            enabled: popup.visible

            NumberAnimation {
                duration: Kirigami.Units.veryShortDuration
            }
        }
    }
}

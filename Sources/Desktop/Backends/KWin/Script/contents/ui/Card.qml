// A popup's content on a rounded sheet, in the colours of the user's scheme.
pragma ComponentBehavior: Bound

import QtQuick
import org.kde.kirigami as Kirigami

Item {
    id: card

    required property var content
    required property real maximumHeight
    readonly property int padding: 16
    readonly property int radius: 8
    readonly property int hintHeight: hint.text ? hint.height + padding - 4 : 0
    readonly property bool overflows: list.contentHeight > list.height

    property string selection: ""

    signal referenceClicked(var text)
    signal copied(string text)
    signal otherKeyPressed

    function textAt(point: point): var {
        const inList = list.contentItem.mapFromItem(card, point);
        const paragraph = card.contains(point) ? list.itemAt(inList.x, inList.y) as Paragraph : null;
        return paragraph?.textAt(paragraph.mapFromItem(card, point)) ?? null;
    }

    function layOut(): void {
        selection = "";
        list.forceLayout();
        list.positionViewAtBeginning();
    }

    function scroll(distance: real): void {
        const last = list.originY + Math.max(0, list.contentHeight - list.height);
        list.contentY = Math.max(list.originY, Math.min(list.contentY + distance, last));
    }

    height: Math.ceil(Math.min(list.contentHeight, list.height)) + hintHeight

    Kirigami.Theme.inherit: false
    Kirigami.Theme.colorSet: Kirigami.Theme.View

    Keys.onPressed: event => {
        const line = Kirigami.Units.gridUnit * 2;
        const distances = {
            [Qt.Key_Up]: -line,
            [Qt.Key_Down]: line,
            [Qt.Key_PageUp]: line - height,
            [Qt.Key_PageDown]: height - line,
            [Qt.Key_Home]: -Infinity,
            [Qt.Key_End]: Infinity
        };
        if (event.key in distances)
            scroll(distances[event.key]);
        else if (event.matches(StandardKey.Copy))
            copied(selection || [content.title ?? "", ...content.paragraphs.map(each => each.text)].join("\n"));
        else if (![Qt.Key_Shift, Qt.Key_Control, Qt.Key_Alt, Qt.Key_Meta].includes(event.key))
            otherKeyPressed();
    }

    // The shadow. Plain rectangles look the same with and without a GPU.
    Repeater {
        model: 14

        Rectangle {
            required property int index

            x: -index
            y: 3 - index
            width: card.width + 2 * index
            height: card.height + 2 * index
            radius: card.radius + index
            color: Qt.rgba(0, 0, 0, 0.024 - 0.0015 * index)
        }
    }

    Rectangle {
        anchors.fill: parent
        radius: card.radius
        color: Kirigami.Theme.backgroundColor
        border.color: Qt.tint(color, Qt.alpha(Kirigami.Theme.textColor, 0.22))
    }

    MouseArea {
        anchors.fill: parent
        acceptedButtons: Qt.AllButtons
        // KWin gives its own windows the distance that a finger moved, and 15 for a notch of a wheel.
        onWheel: wheel => card.scroll(-2 * wheel.angleDelta.y)
    }

    Item {
        anchors.fill: parent
        anchors.margins: 1
        anchors.bottomMargin: 1 + card.hintHeight
        clip: true

        // Lays out only what shows, so a long text does not hold KWin up.
        ListView {
            id: list

            x: card.padding
            width: parent.width - 2 * card.padding
            height: card.maximumHeight - card.hintHeight
            interactive: false
            model: card.content?.paragraphs ?? []

            header: Header {
                width: list.width
                topPadding: card.padding - 4
                content: card.content
            }

            delegate: Paragraph {
                width: list.width
                onSelected: text => card.selection = text
                onReferenceClicked: text => card.referenceClicked(text)
            }

            footer: Item {
                height: card.padding
            }
        }
    }

    // Text that goes on fades out.
    Rectangle {
        anchors.left: parent.left
        anchors.right: parent.right
        anchors.bottom: parent.bottom
        anchors.margins: 1
        anchors.bottomMargin: 1 + card.hintHeight
        height: 2.5 * card.padding
        radius: card.radius
        visible: card.overflows && !list.atYEnd

        gradient: Gradient {
            GradientStop {
                position: 0
                color: Qt.alpha(card.Kirigami.Theme.backgroundColor, 0)
            }

            GradientStop {
                position: 0.8
                color: card.Kirigami.Theme.backgroundColor
            }
        }
    }

    PlainText {
        id: hint

        x: card.padding
        y: card.height - card.hintHeight
        width: card.width - 2 * card.padding
        text: card.content?.hint ?? ""
        size: 0.9
        isDim: true
    }

    // Shows how far the text is scrolled.
    Rectangle {
        readonly property real track: card.height - 2 * card.radius

        x: card.width - width - 4
        y: card.radius + (track - height) * (list.contentY - list.originY) / Math.max(1, list.contentHeight - list.height)
        width: 4
        height: Math.max(card.padding, track * list.visibleArea.heightRatio)
        radius: 2
        color: Qt.alpha(Kirigami.Theme.textColor, 0.3)
        visible: card.overflows && (card.content?.stays ?? false)
    }
}

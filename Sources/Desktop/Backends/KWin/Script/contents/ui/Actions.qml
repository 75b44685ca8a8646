// The rows of a menu, or the actions under a card.
pragma ComponentBehavior: Bound

import QtQuick
import org.kde.kirigami as Kirigami

ListView {
    id: list

    readonly property int rowHeight: Kirigami.Units.gridUnit + 12

    signal pointedAt(int row)
    signal chosen(int row)

    clip: true
    currentIndex: -1
    keyNavigationEnabled: false
    highlightMoveDuration: 0
    boundsBehavior: Flickable.StopAtBounds
    Accessible.role: Accessible.PopupMenu

    component Glyph: Kirigami.Icon {
        anchors.verticalCenter: parent.verticalCenter
        width: Kirigami.Units.iconSizes.small
        height: width
    }

    delegate: Rectangle {
        id: row

        required property var modelData
        required property int index
        readonly property color ink: ListView.isCurrentItem ? Kirigami.Theme.highlightedTextColor : Kirigami.Theme.textColor

        width: list.width
        height: list.rowHeight
        radius: 5
        color: ListView.isCurrentItem ? Kirigami.Theme.highlightColor : "transparent"
        Accessible.role: Accessible.MenuItem
        Accessible.name: modelData.title
        Accessible.focused: ListView.isCurrentItem

        Glyph {
            x: 10
            source: row.modelData.icon ?? ""
            color: row.ink
        }

        PlainText {
            anchors.verticalCenter: parent.verticalCenter
            x: 36
            width: row.width - 2 * x
            text: row.modelData.title
            color: row.ink
            wrapMode: Text.NoWrap
            elide: Text.ElideRight
        }

        Glyph {
            x: row.width - width - 10
            source: row.modelData.leadsOn ? "go-next-symbolic" : ""
            color: row.ink
        }

        MouseArea {
            anchors.fill: parent
            hoverEnabled: true
            onPositionChanged: if (!row.ListView.isCurrentItem) list.pointedAt(row.index)
            onClicked: list.chosen(row.index)
        }
    }
}

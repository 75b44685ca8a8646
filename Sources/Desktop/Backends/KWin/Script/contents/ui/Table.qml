// Rows with tabs between their cells. The first is the head.
pragma ComponentBehavior: Bound

import QtQuick
import org.kde.kirigami as Kirigami

Item {
    id: table

    property string text: ""
    readonly property var rows: text ? text.split("\n").map(row => row.split("\t")) : []
    readonly property int rowHeight: Kirigami.Units.gridUnit + 4

    height: rows.length * rowHeight
    clip: true

    Repeater {
        model: table.rows.length

        Rectangle {
            required property int index

            y: index * table.rowHeight
            width: table.width
            height: table.rowHeight
            color: Qt.alpha(Kirigami.Theme.textColor, index % 2 ? 0.06 : 0)
        }
    }

    Row {
        x: 6
        spacing: 14

        Repeater {
            model: table.rows[0]?.length ?? 0

            Column {
                id: cells

                required property int index

                Repeater {
                    model: table.rows.length

                    PlainText {
                        required property int index

                        height: table.rowHeight
                        verticalAlignment: Text.AlignVCenter
                        text: table.rows[index]?.[cells.index] || " "
                        size: 0.9
                        font.bold: index === 0
                    }
                }
            }
        }
    }
}

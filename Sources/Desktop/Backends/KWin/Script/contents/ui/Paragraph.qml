// One paragraph of a popup, with its label in the margin.
import QtQuick
import org.kde.kirigami as Kirigami

Item {
    id: paragraph

    required property var modelData
    readonly property string style: modelData.style
    readonly property bool isRightToLeft: modelData.isRightToLeft ?? false
    readonly property int indent: label.text || ["example", "references"].includes(style) ? Math.max(22, label.implicitWidth + 6) : 0
    readonly property int spaceAbove: ({
            heading: 10,
            example: 1,
            references: 2,
            note: 10
        })[style] ?? 6

    signal selected(string text)
    signal referenceClicked(var text)

    // The pointer is on the first character of `after`.
    function textAt(point: point): var {
        const [x, y] = [point.x - body.x, point.y - body.y];
        const nearest = body.positionAt(x, y);
        const index = [nearest, nearest - 1].find(each => {
            const [start, end] = [each, each + 1].map(position => body.positionToRectangle(position));
            const far = end.y === start.y ? end.x : start.x + (isRightToLeft ? -1 : 1) * start.height / 2;
            return each >= 0 && y >= start.y && y < start.y + start.height && x >= Math.min(start.x, far) && x < Math.max(start.x, far);
        });
        return index === undefined ? null : {
            before: body.text.slice(0, index),
            after: body.text.slice(index)
        };
    }

    height: spaceAbove + body.implicitHeight

    PlainText {
        id: label

        x: paragraph.isRightToLeft ? paragraph.width - width : 0
        anchors.baseline: body.baseline
        text: paragraph.modelData.label ?? ""
        isDim: true
    }

    TextEdit {
        id: body

        x: paragraph.isRightToLeft ? 0 : paragraph.indent
        y: paragraph.spaceAbove
        width: paragraph.width - paragraph.indent
        text: paragraph.modelData.text.replace(/\t/g, "    ")
        textFormat: TextEdit.PlainText
        renderType: Text.QtRendering
        readOnly: true
        selectByMouse: true
        // The card keeps the keys.
        activeFocusOnPress: false
        persistentSelection: true
        color: paragraph.style === "references" ? Kirigami.Theme.linkColor : Qt.alpha(Kirigami.Theme.textColor, ["heading", "example", "note"].includes(paragraph.style) ? 0.7 : 1)
        selectionColor: Kirigami.Theme.highlightColor
        selectedTextColor: Kirigami.Theme.highlightedTextColor
        wrapMode: paragraph.style === "code" ? TextEdit.WrapAnywhere : TextEdit.Wrap
        font.family: paragraph.style === "code" ? "monospace" : Kirigami.Theme.defaultFont.family
        font.pointSize: Kirigami.Theme.defaultFont.pointSize * (["note", "code", "references"].includes(paragraph.style) ? 0.9 : 1)
        font.bold: paragraph.style === "heading"
        font.italic: paragraph.style === "example"
        onSelectedTextChanged: paragraph.selected(selectedText)
    }

    MouseArea {
        anchors.fill: parent
        enabled: paragraph.style === "references"
        onClicked: mouse => paragraph.referenceClicked(paragraph.textAt(Qt.point(mouse.x, mouse.y)))
    }
}

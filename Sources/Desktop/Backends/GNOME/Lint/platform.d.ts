// The parts of GLib, GIO, Pango and ATK that the extension uses.

type Enum<Name extends string> = Readonly<Record<Name, number>>;

declare class TextDecoder { decode(bytes: Uint8Array): string }
declare class TextEncoder { encode(text: string): Uint8Array }

declare module 'gi://Atk' {
    const Atk: {Role: Enum<'DIALOG' | 'IMAGE' | 'MENU' | 'MENU_ITEM' | 'PUSH_BUTTON' | 'TOOL_TIP'>};
    export default Atk;
}

declare module 'gi://GLib' {
    namespace GLib {
        const PRIORITY_DEFAULT: number;
        const SOURCE_REMOVE: false;

        function base64_encode(bytes: Uint8Array): string;
        function get_monotonic_time(): number;
        function idle_add(priority: number, callback: () => boolean): number;
        function source_remove(id: number): void;
        function timeout_add(priority: number, milliseconds: number, callback: () => boolean): number;

        class Bytes { constructor(bytes: Uint8Array) }

        class Variant {
            constructor(type: string, value: unknown);
            get_type_string(): string;
        }
    }
    export default GLib;
}

declare module 'gi://Gio' {
    import GLib from 'gi://GLib';

    namespace Gio {
        const AppInfoCreateFlags: Enum<'NONE'>;
        const BusNameOwnerFlags: Enum<'NONE'>;
        const BusNameWatcherFlags: Enum<'NONE'>;
        const DBus: {session: DBusConnection};
        const FileIcon: {'new'(file: File): Icon};
        const ThemedIcon: {'new'(name: string): Icon};

        function bus_own_name_on_connection(
            bus: DBusConnection, name: string, flags: number, acquired: null, lost: null): number;
        function bus_unown_name(id: number): void;
        function bus_watch_name_on_connection(
            bus: DBusConnection, name: string, flags: number,
            appeared: (bus: DBusConnection, name: string, owner: string) => void, vanished: () => void): number;
        function bus_unwatch_name(id: number): void;

        interface Icon { to_string(): string }

        interface DBusConnection {
            emit_signal(receiver: string, path: string, iface: string, name: string, values: GLib.Variant | null): void;
        }

        interface DBusMethodInvocation {
            get_sender(): string;
            return_dbus_error(name: string, message: string): void;
            return_value(values: GLib.Variant | null): void;
        }

        class AppInfo {
            static create_from_commandline(command: string, name: string, flags: number): AppInfo;
            get_name(): string;
        }

        class DBusExportedObject {
            static wrapJSObject(introspection: string, methods: object): DBusExportedObject;
            export(bus: DBusConnection, path: string): void;
            unexport(): void;
        }

        class MemoryOutputStream {
            static new_resizable(): MemoryOutputStream;
            close(cancellable: null): void;
            steal_as_bytes(): {toArray(): Uint8Array};
        }

        class Settings {
            constructor(properties: {schema_id: string});
            get_string(key: string): string;
        }

        class File {
            static new_for_path(path: string): File;
            get_path(): string;
        }
    }
    export default Gio;
}

declare module 'gi://Pango' {
    namespace Pango {
        const EllipsizeMode: Enum<'END' | 'NONE'>;
        const SCALE: number;
        const WrapMode: Enum<'WORD_CHAR'>;

        function attr_foreground_new(red: number, green: number, blue: number): Attribute;
        function attr_insert_hyphens_new(inserts: boolean): Attribute;

        interface Attribute { start_index: number, end_index: number }

        class AttrList {
            static new(): AttrList;
            change(attribute: Attribute): void;
            copy(): AttrList;
        }
    }
    export default Pango;
}

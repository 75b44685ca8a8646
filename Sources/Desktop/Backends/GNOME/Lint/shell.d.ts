// The parts of Mutter and GNOME Shell that the extension uses. What only some versions have is optional.

interface Rectangle { x: number, y: number, width: number, height: number }

/** `connectObject` takes pairs of a signal and its handler, then the object whose end disconnects them. */
interface SignalSource {
    connectObject(...pairsAndOwner: (string | (() => void) | object)[]): void;
    disconnectObject(owner: object): void;
}

declare const global: {
    backend: {get_dnd(): SignalSource};
    compositor: {disable_unredirect?(): void, enable_unredirect?(): void};
    display: import('gi://Meta').default.Display;
    stage: import('gi://Clutter').default.Stage;
    create_app_launch_context(time: number, workspace: number): {
        get_startup_notify_id(app: import('gi://Gio').default.AppInfo, files: []): string | null;
    };
    get_pointer(): [x: number, y: number, modifiers: number];
};

declare module 'gi://Meta' {
    import Clutter from 'gi://Clutter';

    namespace Meta {
        const WindowClientType: Enum<'X11'>;

        function disable_unredirect_for_display(display: Display): void;
        function enable_unredirect_for_display(display: Display): void;

        interface Display {
            get_current_time_roundtrip(): number;
            get_monitor_scale(monitor: number): number;
        }

        interface Window {
            frame_rect_to_client_rect(frame: Rectangle): Rectangle;
            get_buffer_rect(): Rectangle;
            get_client_type(): number;
            get_frame_rect(): Rectangle;
            get_gtk_application_id(): string | null;
            get_monitor(): number;
            get_pid(): number;
            get_title(): string | null;
            get_wm_class(): string | null;
            has_focus(): boolean;
            is_fullscreen(): boolean;
        }

        class WindowActor extends Clutter.Actor {
            meta_window: Window;
        }
    }
    export default Meta;
}

declare module 'gi://Shell' {
    import Meta from 'gi://Meta';

    namespace Shell {
        const ActionMode: Enum<'NORMAL' | 'OVERVIEW' | 'POPUP'>;
        const WindowTracker: {get_default(): {get_window_app(window: Meta.Window): App | null}};

        class Screenshot {
            screenshot_area(x: number, y: number, width: number, height: number, stream: object): Promise<unknown>;
        }

        interface App {
            get_id(): string;
            is_window_backed(): boolean;
        }
    }
    export default Shell;
}

declare module 'resource:///org/gnome/shell/extensions/extension.js' {
    export class Extension {}
    export function gettext(text: string): string;
}

declare module 'resource:///org/gnome/shell/ui/appDisplay.js' {
    import Clutter from 'gi://Clutter';
    import Shell from 'gi://Shell';

    export class AppIcon extends Clutter.Actor {
        app: Shell.App;
        _menu?: {close(): void} | null;
        cancelActions?(): void;
    }
}

declare module 'resource:///org/gnome/shell/ui/main.js' {
    import Clutter from 'gi://Clutter';

    export const actionMode: number;
    export const inputMethod: {currentFocus: object | null, commit(text: string): void};
    export const layoutManager: SignalSource & {monitors: Rectangle[], getWorkAreaForMonitor(index: number): Rectangle};
    export const overview: {visible: boolean, hide(): void};
    export const sessionMode: {isLocked: boolean};
    export const uiGroup: Clutter.Actor;
    export function pushModal(actor: Clutter.Actor, options: {actionMode: number}): Clutter.Grab;
    export function popModal(grab: Clutter.Grab): void;
}

declare module 'resource:///org/gnome/shell/ui/status/keyboard.js' {
    export function getInputSourceManager(): {currentSource: {xkbId: string} | null};
}

import type { Fault } from "../../protocol/failure";
import type { Code } from "../../protocol/wire.gen";
import { settings } from "../stores";
import { faultText } from "../trouble";

const en = {
  open: "Open an Android device",
  device: "Device",
  choose: "Choose a device",
  screen: "The device's screen",
  touch: "Use the app",
  keys: { Back: "Back", Home: "Home", Recents: "Recents" },
  pointing: "Click to select. Drag the selection to move it. The wheel walks the layers.",
  touching: "Taps, swipes and keys go to the device.",
  frozen: "Frozen: the screen is not refreshed.",
  faults: {
    no_adb: "adb is not running. Install Android's platform tools, and put adb on PATH or set ANDROID_HOME.",
    no_device: "The device is not connected. Plug it in with USB debugging on, or start an emulator.",
    several_devices: "Several devices are connected. Choose one above.",
    unauthorized: "The device has not allowed this computer. Unlock it, and allow USB debugging.",
    link_stalled: "The device does not answer. Plug it in again, or run “adb reconnect”.",
    no_agent: "No agent in this app: edits move cut-outs. Add the agent library for source lines and live edits.",
    app_busy: "The app is busy, or a debugger holds it.",
    wrong_app: "Another app is in front. Open yours on the device.",
    secure_window: "This window is secure, so only its boxes are shown. Leave FLAG_SECURE out of debug builds.",
    screen_unread: "The screen cannot be read. Unlock it and let it come to rest.",
    edit_failed: "The app cannot show this edit, so a cut-out does. The note still carries it.",
    unsupported: "The device cannot do that.",
    not_allowed: "The device refuses input over adb. Allow it in the developer options.",
  } as Partial<Record<Code, string>>,
};

const ru: typeof en = {
  open: "Открыть устройство Android",
  device: "Устройство",
  choose: "Выберите устройство",
  screen: "Экран устройства",
  touch: "Управлять приложением",
  keys: { Back: "Назад", Home: "Домой", Recents: "Недавние" },
  pointing: "Щелчок выбирает. Выбранное можно перетащить. Колесо перебирает слои.",
  touching: "Касания, жесты и клавиши уходят на устройство.",
  frozen: "Заморожено: экран не обновляется.",
  faults: {
    no_adb: "adb не запущен. Установите platform tools и добавьте adb в PATH или задайте ANDROID_HOME.",
    no_device: "Устройство не подключено. Подключите его с отладкой по USB или запустите эмулятор.",
    several_devices: "Подключено несколько устройств. Выберите одно выше.",
    unauthorized: "Устройство не доверяет этому компьютеру. Разблокируйте его и разрешите отладку по USB.",
    link_stalled: "Устройство не отвечает. Подключите его заново или выполните «adb reconnect».",
    no_agent: "В приложении нет агента: двигаются вырезки. Добавьте библиотеку, чтобы видеть строки кода и правки.",
    app_busy: "Приложение занято или остановлено отладчиком.",
    wrong_app: "На экране другое приложение. Откройте своё на устройстве.",
    secure_window: "Окно защищено, поэтому видны только рамки. Уберите FLAG_SECURE из отладочной сборки.",
    screen_unread: "Экран не удаётся прочитать. Разблокируйте его и дождитесь конца анимации.",
    edit_failed: "Приложение не может показать правку, её показывает вырезка. В заметку она попадёт.",
    unsupported: "Устройство этого не умеет.",
    not_allowed: "Устройство не принимает ввод через adb. Разрешите его в параметрах разработчика.",
  },
};

export function deviceWords(): typeof en {
  return { en, ru }[settings().language];
}

export function deviceFaultText(fault: Fault): string {
  return deviceWords().faults[fault.code] ?? faultText(fault);
}

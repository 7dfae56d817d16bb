import type { Settings } from "../protocol/state";

/** A hint is pairs of an input and what it does. KEY stands for the pick key. */
export type Hint = [input: string, effect: string][];

interface Words {
  card: string;
  first: Hint;
  frozen: Hint;
  inPanel: Hint;
  unread: string;
}

export const WORDS: Record<Settings["language"], Words> = {
  en: {
    card: "Layout Delta note",
    first: [
      ["KEY+click", "select, again for the parent"],
      ["+Shift", "add"],
      ["KEY+wheel", "layers"],
      ["KEY+drag", "region"],
      ["Alt+P", "freeze"],
      ["Esc", "got it"],
    ],
    frozen: [["Frozen", "Alt+P or Esc lets the page go on"]],
    inPanel: [["Write in the side panel", "click the Layout Delta button in the toolbar"]],
    unread: "Layout Delta could not read this element",
  },
  ru: {
    card: "Заметка Layout Delta",
    first: [
      ["KEY+клик", "выбрать, ещё раз — родителя"],
      ["+Shift", "добавить"],
      ["KEY+колесо", "слои"],
      ["KEY+протяжка", "область"],
      ["Alt+P", "заморозить"],
      ["Esc", "понятно"],
    ],
    frozen: [["Заморожено", "Alt+P или Esc — продолжить"]],
    inPanel: [["Пишите в боковой панели", "нажмите кнопку Layout Delta на панели браузера"]],
    unread: "Layout Delta не удалось прочитать этот элемент",
  },
};

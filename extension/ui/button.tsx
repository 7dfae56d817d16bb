import type { JSX } from "preact";

const ICONS = {
  move: "M8 1.8v12.4M1.8 8h12.4M6 3.7l2-2 2 2M6 12.3l2 2 2-2M3.7 6l-2 2 2 2M12.3 6l2 2-2 2",
  resize: "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9.3 6.7M2.5 13.5l4.2-4.2",
  hide: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8ZM8 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6",
  show: "M1.8 6.5S4 10.5 8 10.5s6.2-4 6.2-4M8 10.5V13M4.3 9.2 2.8 11.3M11.7 9.2l1.5 2.1",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7.2a3.6 3.6 0 0 1 0 7.2H6.5",
  reset: "M2.7 2.7v3.5h3.5M2.9 6.2A5.5 5.5 0 1 1 2.6 9",
  freeze: "M5.5 3.2v9.6M10.5 3.2v9.6",
  anchor: "M6.5 2.5l-1.3 11M10.8 2.5l-1.3 11M3 5.8h10.5M2.5 10.2H13",
  copy: "M6.5 5.5h6a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-6a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1ZM2.5 10.5v-7a1 1 0 0 1 1-1h7",
  details: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM8 7.5v3.3M8 5.2v.1",
  inbox: "M2 9l1.8-5.5h8.4L14 9v3.5H2ZM2 9h3.5l1 1.5h3l1-1.5H14",
  close: "M4 4l8 8M12 4l-8 8",
  send: "M8 13V3.3M3.8 7.3 8 3.1l4.2 4.2",
  hold: "M8 2.3 14 5.5 8 8.7 2 5.5ZM2 8.2l6 3.2 6-3.2M2 10.9l6 3.2 6-3.2",
  record: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM8 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6M8 7.4v1.2",
  play: "M4.5 2.8v10.4L13 8Z",
  done: "M3 8.5l3.2 3.2L13 4.8",
};

interface Props {
  icon: keyof typeof ICONS;
  label: string;
  onClick(): void;
  pressed?: boolean;
  disabled?: boolean;
  primary?: boolean;
}

export function IconButton({ icon, label, onClick, pressed, disabled, primary }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? "icon primary" : "icon"}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

export function TextButton({ label, onClick }: Pick<Props, "label" | "onClick">): JSX.Element {
  return (
    <button type="button" class="text" onClick={onClick}>
      {label}
    </button>
  );
}

"use client";

import { useEffect, useState } from "react";
import { createPortal } from "react-dom";

export function Dialog() {
  const [mounted, setMounted] = useState(false);
  useEffect(() => setMounted(true), []);
  if (!mounted) return null;
  return createPortal(
    <div role="dialog">
      <button type="button">Close</button>
    </div>,
    document.body,
  );
}

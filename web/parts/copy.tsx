// A button that puts text on the clipboard.
import { useState } from "preact/hooks";

export function Copy({ text, label }: { text(): string; label: string }) {
  const [isCopied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1_500);
    } catch {
      // Browsers keep the clipboard from pages on plain HTTP.
      prompt("Copy this:", text());
    }
  }
  return (
    <button type="button" class="plain" onClick={copy} aria-live="polite">
      {isCopied ? "Copied!" : label}
    </button>
  );
}

/** Text to be pasted somewhere else. */
export function Snippet({ text }: { text: string }) {
  return (
    <div class="snippet">
      <code>{text}</code>
      <Copy label="Copy" text={() => text} />
    </div>
  );
}

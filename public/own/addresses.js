/** An address as people type it, with what they leave out. @param {string} typed */
export function completed(typed) {
  const text = typed.trim();
  if (/^[^\s:/@]+@[^\s:/@]+$/.test(text)) return `mailto:${text}`;
  return /^[^\s:/]+\.[^\s:/]+(\/|$)/.test(text) ? `https://${text}` : text;
}

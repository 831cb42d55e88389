export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const isTextField = (target: EventTarget | null): target is HTMLInputElement =>
  target instanceof HTMLInputElement && ['text', 'number'].includes(target.type);

export function element<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** A page's title, with the way back to the gallery. */
export function addHeading(parent: Element, title: string): void {
  const heading = element(parent, 'h1');
  element(heading, 'a', { href: '../index.html', textContent: 'Fulgur' });
  heading.append(` / ${title}`);
}

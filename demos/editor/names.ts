const MAX_NAME_LENGTH = 200;

/** A typed name without its outer spaces, or an error in plain words. `others` are the names that are taken. */
export function checkName(kind: string, typed: string, others: readonly string[] = []): string {
  const name = typed.trim();
  if (name === '') throw new Error(`A ${kind} needs a name.`);
  if (name.length > MAX_NAME_LENGTH) throw new Error(`A name can have at most ${MAX_NAME_LENGTH} characters.`);
  if (others.includes(name)) throw new Error(`Another ${kind} is already called “${name}”.`);
  return name;
}

export function unusedName(stem: string, taken: readonly string[]): string {
  let number = 1;
  while (taken.includes(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** The name itself if it is free, and otherwise a numbered one. */
export function freeName(name: string, taken: readonly string[]): string {
  return taken.includes(name) ? unusedName(name, [...taken, `${name} 1`]) : name;
}

/** For things that may go without a name. */
export const checkOptionalName = (typed: string): string | undefined =>
  typed.trim() === '' ? undefined : checkName('thing', typed);

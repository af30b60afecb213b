/** Undefined for a value that is neither true nor false to Claude Code, which then takes it as false. */
export function booleanOf(value: unknown): boolean | undefined {
  const word = textValue(value)?.trim() ?? '';
  if (/^(?:true|yes|on|1)$/i.test(word)) return true;
  return /^(?:false|no|off|0)$/i.test(word) ? false : undefined;
}

/** Numbers and booleans count as text; lists and maps do not. */
export function textValue(value: unknown): string | undefined {
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return isScalar ? String(value) : undefined;
}

export function argumentNamesOf(value: unknown): string[] {
  const names: unknown[] = typeof value === 'string' ? value.split(/\s+/) : Array.isArray(value) ? value : [];
  return names.filter((name): name is string => typeof name === 'string' && !/^\d*$/.test(name.trim()));
}

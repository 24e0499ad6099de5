/** The items of a table written as words, which keeps long tables readable. */
export function words(table: string): string[] {
  return table.trim().split(/\s+/);
}

const FEW = 8;

/** `items.sort(compare)`. For the few parameters of a query, an insertion sort is done before that has started. */
export function sortFew<T>(items: T[], compare: (a: T, b: T) => number): T[] {
  if (items.length > FEW) return items.sort(compare);
  for (let next = 1; next < items.length; next++) {
    const item = items[next] as T;
    let place = next;
    for (; place > 0 && compare(item, items[place - 1] as T) < 0; place--) items[place] = items[place - 1] as T;
    items[place] = item;
  }
  return items;
}

/** By UTF-16 units, as `sort` does by default. */
export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Groups items by a key, in the order in which each key first appears. */
export function bucket<T, K>(items: T[], keyOf: (item: T) => K): Map<K, T[]> {
  const buckets = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!buckets.get(key)?.push(item)) buckets.set(key, [item]);
  }
  return buckets;
}

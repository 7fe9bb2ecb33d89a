/** How far above and below the view something counts as near. */
const MARGIN = "800px 0px";

type Listener = (near: boolean, height: number) => void;

/** Tells elements when they come near the view of one that scrolls, and when they leave it. */
export class Sight {
  readonly #listeners = new WeakMap<Element, Listener>();
  #observer?: IntersectionObserver;

  /** Gives an attachment. */
  watch(listener: Listener): (element: Element) => () => void {
    return (element) => {
      this.#observer ??= new IntersectionObserver(this.#tell, { root: element.closest(".scroll"), rootMargin: MARGIN });
      this.#listeners.set(element, listener);
      this.#observer.observe(element);
      return () => this.#observer?.unobserve(element);
    };
  }

  #tell = (changes: IntersectionObserverEntry[]): void => {
    for (const { target, isIntersecting, boundingClientRect } of changes) {
      const inUse = target.contains(document.activeElement) || (!isIntersecting && isSelected(target));
      this.#listeners.get(target)?.(isIntersecting || inUse, boundingClientRect.height);
    }
  };
}

function isSelected(element: Element): boolean {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && selection.containsNode(element, true);
}

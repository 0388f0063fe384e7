export const WARE_NAMES = ['Apples', 'Cheese', 'Fish', 'Bread', 'Ink', 'Tea']

/** The drawings are in `index.html`. */
export const drawingOf = (ware: number): string => `#${WARE_NAMES[ware].toLowerCase()}`

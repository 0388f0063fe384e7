declare const meaning: unique symbol

/**
 * One population's handle to the address of a leaf or a collective, which fits in a `field.reference()`. It stays right
 * through folding, moving, death and saving. Do no arithmetic on it.
 */
export type Reference = number & { readonly [meaning]?: 'reference' }

/** A live leaf's entity, which means nothing once the leaf folds. The compiler won't take it for a `Reference`. */
export type Entity = number & { readonly [meaning]?: 'entity' }

export * from './animated.js'
export * from './impostors.js'
export * from './models.js'
export * from './still.js'

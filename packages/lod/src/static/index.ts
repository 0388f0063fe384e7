export { createStaticLevels, type StaticAxis, type StaticLevels, type StaticLevelsOptions } from './static-levels'

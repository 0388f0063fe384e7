// What Farfield's other packages share, and games don't need.
export { readMementos } from './saved-store'

export { fileStorage } from './files'

import { SearchBox } from './search-box.ts';

// A page may load the script twice.
if (!customElements.get('edge25-search')) customElements.define('edge25-search', SearchBox);

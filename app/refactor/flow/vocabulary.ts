// What well-known functions and names mean, in every language. A call that is not here, and not in the folder, is unknown.

/** Matches a whole name from a list, in any case. */
function oneOf(names: string): RegExp {
  return new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`, "i");
}

/** Matches a word in the output of `words`. */
function word(names: string): RegExp {
  return new RegExp(`\\b(${names.trim().split(/\s+/).join("|").replaceAll("_", " ")})\\b`);
}

export const WORDS = {
  cache: word(
    "cach(e|es|ed|ing|ified) (kv|disk|file|fs|lru|img|http|ttl|app)cache cachedir cachekey cachefile cachepath cachefolder cacheroot memo memoi[sz]ed? lru memcached?",
  ),
  temp: word("te?mp temporary te?mpdir te?mpfile gettempdir te?mppath mk[ds]temp(sync)? scratch"),
  durable: word("store storage uploads? data blobs? objects archives? backups? db database public static shared?"),
  colour: word("colou?rs? colou?ri[sz]e hsla? hs[vb] a?rgba? hues? palettes? identicons? gradients?"),
  writing: word(
    "savev? write dump store put download create make build generate render export convert extract unzip unpack clone copy move imwrite urlretrieve to_(csv|json|pickle|parquet|file)",
  ),
  reading: word("read load parse imread from_file"),
  folder: word("dirs? directory folder path root te?mpdir gettempdir cachedir"),
  header: word("headers? authorization"),
  request: word("params query querystring qs form payload body post_data"),
  response: word("res resp response reply w rw"),
  keyValueServer: word("redis valkey memcached? kv rdb"),
  database: word(
    "db database session cursor cur conn connection tx repo repository dao store storage collection model objects prefs preferences settings config stmt statement",
  ),
  password: word("\\w*passwords? \\w*passwd pwd passphrase pass pw"),
  secret: word(
    "secrets? (api|app|access|private|client|sign|signing|auth|shared|merchant)_key apikey appkey salt pepper nonce (access|api|auth|bot|session|refresh)_token credentials?",
  ),
  earlier: word("cach(e|ed) last prev previous old stored saved stamp"),
  keyMaterial: word(
    "aes des rc4 arc4 cipher cipheriv decipheriv secret_key_spec iv_parameter_spec fernet hmac new_cipher (en|de)crypt(or|er)? (en|de)crypt_init set_(en|de)crypt_key",
  ),
};

/** Words for people. Chinese and Japanese put no spaces between them. */
export const SENTENCE = /\p{L}{3}:? |[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]{2}/u;

export const WEAK_HASH_NAME = /md5|sha[-_]?1(?!\d)/i;

export const HASHER =
  /\b(Md5|Sha\d+)::new|\bhashlib\.|\bhashes\.Hash\(|\b(MD5|SHA\d+)\.(new|Create)\(|newHasher\(|\bcreateHash\(|MessageDigest\.getInstance|\b(md5|sha\d+)(\.New)?\(\)/;
/** Methods of a hasher that take its input. */
export const FEEDING_METHODS = oneOf(`update write writeString write_all end addData appendData transformBlock
  transformFinalBlock put(String|Bytes|UnencodedChars|Int|Long) chain(_update)? consume input reset setEncoding initialize`);
/** These take input too, and give the digest. */
export const FINISHING_METHODS = oneOf(
  "digest(Hex|AsHex)? computeHash(Async)? hash(String|Bytes|UnencodedChars) doFinal sum finalize result",
);
/** Functions that are handed a hasher to feed, and its position among their arguments. */
export const FEEDING_FUNCTIONS: [RegExp, number | "any"][] = [
  [/^(io\.(Copy(N|Buffer)?|WriteString)|fmt\.Fprint(f|ln)?|binary\.Write|(json|gob)\.NewEncoder)$/, 0],
  [/\.(WriteTo|CopyTo(Async)?)$/, 0],
  [
    /^(MD5|SHA1)_(Init|Update)$|^EVP_Digest(Init(_ex2?)?|Update)$|^EVP_MD(_CTX)?_(free|destroy|cleanup|init|reset)$|^g_checksum_(update|free)$/,
    0,
  ],
  [/(^|\.)(copy|copyfileobj)$/, 1],
  [/(^|\.)(pipe|pipeline|MultiWriter|TeeReader|Digest(In|Out)putStream|CryptoStream|updateDigest)$/, "any"],
];

/** Functions that write their result through an argument, and its position. Negative counts from the end. */
export const OUTPUT_ARGUMENTS: [RegExp, number][] = [
  [
    /^(MD5|SHA1)_Final$|^(v?sn?printf|sprintf_s|asprintf|str[nl]?(cpy|cat)|mem(cpy|move)|EVP_EncodeBlock|copy|writeln|write)$/,
    0,
  ],
  [/^(hex|base64\.\w+)\.Encode$|^fmt\.Fprint(f|ln)?$|^io\.WriteString$/, 0],
  [/^EVP_DigestFinal(_ex)?$/, 1],
  [/^(MD5|SHA1|EVP_Digest)$|^(System\.arraycopy|Array\.Copy|Buffer\.BlockCopy)$/, 2],
  [/^EVP_Q_digest$/, 5],
];

export const HEX_ENCODERS = oneOf(
  "\\w*(to|2|as)_?hex(_?str(ing)?)? hex(lify|_?encode|_?str(ing)?|_?digest)? encode_?hex\\w* printHexBinary formatHex",
);

/** The result is the same value in another form. */
export const CONVERSIONS =
  oneOf(`str repr bytes bytearray int long float hex bin ord chr abs string byte u?int(8|16|32|64)? number parseInt parseLong
  bigInt(eger)? (force|smart)_(str|text|bytes) toString valueOf format sprintf? toUnsigned\\w+ forDigit from_bytes from_[bl]e_bytes to(Int|UInt)\\d+ from wrap into encode decode
  (urlsafe_)?b(16|32|64)(en|de)code (en|de)code(To)?(String|Base64\\w*) base(32|64)_?(url)?_?(en|de)code (to|from)Base64\\w* btoa unpack unhexlify fromhex getBytes getString
  (en|de)codeURI(Component)? quote(_plus)? (query|path)Escape escapeDataString (to)?(lower|upper)(Case|Invariant)? trim\\w* strip replace(All)?
  concat padStart padEnd padLeft leftPad rjust zfill ok some box arc rc (Big)?Uint8Array requireNonNull of(Nullable)? fromResult move to_string
  string_from QString(Literal)? fromLatin1 fromUtf8 strdup g_strdup(_printf)? static_cast reinterpret_cast g_checksum_get_string cast
  sha(1|224|256|384|512) md5 sum(256)? blake2[bs] fspath normalize float(32|64) hash rune hashCode double q?min q?max qAbs qBound round floor ceil divmod
  to(Byte|Int32|Char|Double|Single|Array) QByteArray fromStdString toStdString qPrintable toPercentEncoding QLatin1String Cow Borrowed Owned`);
/** Platform functions that only work out a result from their arguments. */
export const PURE_FUNCTIONS =
  /^(os\.path|(posix|nt|file)?path|Path|FilenameUtils|re|strings|bytes|strconv|[mM]athF?|[sS]tring(Utils)?|TextUtils|Convert|BitConverter|Base64(\.\w+\(\))?|base(32|64)(\.\w+)*|Hex|HexFormat\.of\(\)|BaseEncoding\.\w+\(\)(\.\w+\(\))*|(binary\.\w+Endian))\.\w+$|^fmt\.(Sprint|Append)|^(splitext|normpath|realpath|expanduser)$|(\w+_RE|[rR]egexp?|[pP]attern)\.(sub|ReplaceAllString|Replace)$|\.SetBytes$/;
/** Methods of strings, numbers and paths that give the same value in another form, whatever their arguments. */
export const PURE_METHODS =
  oneOf(`expect context with_context unwrap_or\\w* map_err split join padRight padEnd on catch collect or\\w*
  [lr]strip ljust (right|left)Justified remove(prefix|suffix) replaceFirst arg toLocale\\w+Case text mod configureAwait digest
  choice rand(int|range) uniform next(Int|Float|Double)? intn`);
/** Receivers that are a platform's module or class, and not an object with a life of its own. */
export const NAMESPACES =
  /^(struct|binascii|codecs|json|JSON|pickle|QUrl|QByteArray|QCryptographicHash|DigestUtils|hashlib|copy|int|bytes|str|strings|strconv|fmt|slices|maps|url|urllib\.parse|std|[iu]\d+|Array|Arrays|Buffer|ByteBuffer|BitConverter|Character|Convert|Integer|Long|Math|Number|Object|Objects|Optional|Promise|Q?[sS]tring(Utils)?|Task|Uri|URLEncoder|Arc|Rc|Box|Json\w+|WebEncoders|Encoding\.\w+|binary\.\w+)$|base(16|32|64)|^hex|\b(STANDARD|URL_SAFE)(_NO_PAD)?$/i;
export const TRUNCATIONS = oneOf(
  "slice substring substr subarray left mid copyOf(Range)? take truncate charAt read(Big)?U?Int\\w* getInt getLong",
);
export const SERIALISERS = oneOf(
  "dumps stringify marshal(Indent)? to_?json serialize(Object)? writeValueAsString join urlencode str repr sprintf format toString",
);
/** The result holds the same elements. */
export const COPIES = oneOf(`list set frozenset tuple dict sorted reversed iter from copy clone deepcopy sort collect
  to_?(list|array|vec|set) stream into_iter cloned unique distinct all filter where ok some arrayList hashSet unwrap expect lock`);
export const MEASURES = oneOf(
  "len length size count sizeof strlen is_?empty isNullOr\\w+ isinstance bool clear free g_free memset dispose close unlock",
);
export const TYPE_TESTS = oneOf(
  "hasText is_?(Not)?(Null|Nil|Empty|Blank|Text|Array|String|Number|(Plain)?Object|Function|Buffer|Undefined)(Or\\w+)? nameof",
);
/** These give their argument back, or throw if there is none. */
export const GUARDS = oneOf("(ensure|check|require|throwIf)(Not|Non)?(Null|Empty|Blank)(Or\\w+)? notNull");
export const COMPARISONS =
  oneOf(`equals?(IgnoreCase|Fold)? isEqual sequenceEqual deepEquals? isDeepStrictEqual contentEquals compare(_digest|To)? constant_?Time_?Compare (safe|secure)_?(compare|equals?) timingSafeEqual
  fixedTimeEquals (CRYPTO_)?memcmp g_strcmp0 g_str_equal strn?(case)?cmp (starts|ends)_?With hasPrefix eq ct_eq hash_equals assert\\w* toBe toEqual strictEqual`);

/** The answer of one of these depends on the digest's algorithm, wherever it then goes. */
export const SEARCHES = word(
  "contains index search (full_?)?match(es)? equals? (starts|ends)_with has disjoint frequency compare test",
);

export const KEY_READS =
  oneOf(`get(OrDefault|ValueOrDefault|IfPresent|_mut|_many|Item|String)?(Async)? has(_key|Own(Property)?)? contains(_?Key)? includes index(Of)? exists
  tryGet(Value)? value object load find count at peek lookup read retrieve fetch`);
export const KEY_WRITES = oneOf(
  "add tryAdd set(ex|nx|_many|Item|String|Default|WithTTL)?(Async)? put insert emplace store save write",
);
export const KEY_BOTH = oneOf(
  "setdefault get_?Or_?(Add|Create|Set|Compute|Load)\\w* compute\\w* putIfAbsent merge loadOrStore addOrUpdate entry wrap remember incr increment do edit",
);
export const KEY_REMOVALS = oneOf(
  "delete(_many)? del remove tryRemove discard pop erase invalidate evict loadAndDelete expire touch move_to_end",
);
export const APPENDS = oneOf(
  "append(Format|Line)? push(_back|_str)? emplace_back add unshift write(String|Byte)? update enqueue offer extend addAll",
);
export const CALLBACK_METHODS = oneOf(
  `then map flatMap select for_?each filter where some every any all find(Last)?(Index)? (first|last|single)OrDefault
  (any|all|none)Match each reject count removeIf retain position sort and_then thenApply thenAccept ifPresent`,
);
/** These run a function with their further arguments, and take it at this position. */
export const RUNNERS: ReadonlyMap<string, number> = new Map(
  Object.entries({ to_thread: 0, run_in_threadpool: 0, run_sync: 0, submit: 0, nfcall: 0, run_in_executor: 1 }),
);
/** These give one element, which their argument picks. */
export const ELEMENT_PICKERS = oneOf("find(Last)? (first|last|single)OrDefault min max");
export const COLLECTION_FUNCTIONS =
  /^(g_hash_table_(?=(lookup|contains|add|insert|remove|size)$)|Object\.(?=hasOwn$)|(Object\.prototype|\{\})\.(?=hasOwnProperty\.call$))(?<name>\w+)(\.call)?$/;
/** What is left, or the answer, depends on the other collection's elements being of the same algorithm. */
export const SET_OPERATIONS = oneOf(
  "(symmetric_?)?difference intersect(ion)? except is_?(sub|super)set(Of)? is_?disjoint(From)? (retain|remove|contains)All setEquals overlaps xor without",
);
export const MERGES = oneOf("assign(In)? merge defaults(Deep)? extend");
/** Methods that may take a collection out of the program, or that order it by its digests. */
export const SPENDS_COLLECTION =
  /save|write|send|post|dump|store|persist|publish|emit|subscribe|pipe|export|print|upload|insert|serial|^to_?(csv|file|sql|json)|each|invoke|tap/i;
export const ORDERINGS = oneOf("(to)?sort(ed)?(_?by(_key)?)? (order|then)By(Descending)? (min|max)(_?by(_key)?)?");
export const ELEMENT_TAKERS = oneOf(
  "(take|remove|peek|poll)?(first|last) next shift pop(item|left|_front|_back) dequeue poll front back",
);
/** A function passed to one of these gives a key that is used in memory and dropped. */
export const KEY_SELECTORS = oneOf(
  "(union|difference|intersection|except)By distinctBy uniqBy unique_by dedup_by_key unique_everseen memoize",
);
/** These name something that ends with the process. */
export const PROCESS_NAMES = oneOf("spec_from_(file_location|loader) ModuleType SourceFileLoader load_source Symbol");
/** These take only a shape's place and size. */
export const SHAPE_PAINTERS = oneOf("(draw|fill)(Rounded)?(Rect(angle)?|Ellipse|Oval|Circle|Line|Arc)");
export const GROUPERS = oneOf("groupBy groupingBy toLookup toDictionary toMap keyBy");

export const PATH_BUILDERS =
  /(^|\.)(join|Join|joinpath|resolve|Combine|(Pure)?Path|Paths\.get|Path\.of|File|FileInfo|filePath|absoluteFilePath|QFile(Info)?|QDir|g_build_filename|with_(suffix|name|extension|file_name)|abspath|Abs|Clean)$/;
export const FOLDER_PATHS = oneOf("(get|place|save|user)?_?(cache|te?mp)_?(file|path|dir|file_?path)");
export const PATH_PARENTS = oneOf("dirname dir parent getParent(File)? getDirectoryName");
export const PATH_NAMES = oneOf("basename base name stem get(File)?Name relative(_to)? rel(path)?");
export const PATH_EXTENSIONS = oneOf("(get)?(File)?Extension ext(name)? suffix guess_type probeContentType");
export const TEMP_MAKERS = oneOf(
  "mk[ds]temp(Sync)? (Named)?Temporary(File|Directory) createTemp(File|Directory)? mkdirTemp temp(File|Dir)",
);
export const LISTS_FILES =
  /(list|read|scan|iter|open)_?dir|g_dir_open|\bi?glob\b|\.walk|(get|list|enumerate)Files|entry(Info)?List|Files\.list|directory_?(iterator|stream)/i;
export const FILE_READS =
  oneOf(`(path|file)?_?exists(Sync)? is_?(file|dir|directory|regularFile|link|symlink) l?stat(Sync)? access(Sync)? getmtime getsize lastModified metadata
  read_?(file|text|bytes|all\\w+|to_string|string|json|csv|pickle)(Sync|Async)? createReadStream openRead File(InputStream|Reader) newInputStream ifstream g_file_(test|get_contents) g_stat`);
export const FILE_WRITES =
  oneOf(`write_?(file|text|bytes|all\\w+|json)(Sync|Async)? output(File|Json)(Sync)? createWriteStream openWrite File(OutputStream|Writer)
  newOutputStream ofstream touch g_file_set_contents`);
export const FILE_OPENS = oneOf(
  "f?open(File|Sync)? FileStream RandomAccessFile rename(Sync|To)? copy(file|2)?(Sync)? move",
);
export const FILE_HOUSEKEEPING = oneOf(
  "(g_)?unlink(Sync)? remove(All|_file|_dir_all)? rm(tree|dir)?(Sync)? delete(IfExists|OnExit|Quietly)? chtimes utime chmod setLastModified",
);
export const FOLDER_MAKERS = oneOf(
  "mkdir[sp]?(All|Sync)? makedirs create_?dir\\w* ensure_?Dir(Sync)? mkpath g_mkdir\\w*",
);

export const LOGGERS =
  /(^|[._])(log|logger|[gG]et_?[lL]og(ger)?|logging|slog|console|_log|LOG|Log|LOGGER|Logger|Debug|Trace)(\(\))?\.(?!(log|add|append|push|insert|put|set|save|store|create|write|record|commit)$)\w+$|^(debug|trace|info|warn|warning|error|syslog|perror|eprintln|log|q(Debug|Warning|Info)|g_(debug|warning)|debugf|logf|(LOG|log)_\w+)$|^(Timber|tracing|klog|glog|logrus|debug|zap)\.\w+$|[lL]og(ger)?\.log$|(^|\.)[lL]og(ger)?\.(Trace|Debug|Info|Warn|Error|at(Trace|Debug|Info|Warn|Error))\(\)\./;
export const PRINTERS =
  /^(print|printf|println|puts|console\.log|fmt\.Print\w*|System\.out\.print\w*|Console\.Write\w*|(click|typer)\.echo|(sys|process)\.stdout\.write)$/;
export const DISPLAYS =
  /\.set_?(text|label|title|window_?title|tool_?tip(_?text)?|status_?(text|tip))$|(^|\.)(show_?(\w*(message|toast|notification)\w*|info|warning|error)|alert|makeText)$|^(Q|wx\.)?MessageBox\b|^(st|streamlit)\.(caption|write|text|markdown|info|success|warning|error|toast)$/i;
export const ERRORS = /(Error|Exception|Errorf|errors\.New|^panic|^Err|^bail|^anyhow)$/;

export const HEADER_SETTERS = oneOf(
  "(set|add|put|append|with|insert)?_?(Request|Response|Raw)?_?headers? (set|add)RequestProperty tryAddWithoutValidation curl_slist_append setBasicAuth bearer_auth",
);
export const PARAMETER_SETTERS = oneOf(
  "(add|set|with|append)_?(Query|Form)?Param(eter)?s? addQueryItem queryParam (Basic)?NameValuePair URLSearchParams FormUrlEncodedContent StringContent StringEntity ofString",
);
/** A variable named `query` or `body` is part of a request only in a file that makes some. */
export const SPEAKS_HTTP =
  /["'`]https?:\/\/(?!www\.w3\.org)|\b(requests|httpx|aiohttp|urllib|axios|fetch|reqwest|curl)\b|net\/http|Http(Client|URL|Get|Post|Request\b|RequestMessage|WebRequest|Util|Helper|Entity|Method)|okhttp|QNetwork|\.post\(|api_?(key|url)/i;
export const REQUESTS =
  /^(requests|httpx|aiohttp|urllib(?!\.parse)|axios|got|ky|superagent|needle|https?|reqwest|ureq)\.(?!Error|Serve|Redirect|SetCookie|Strip|Handle|FileServer|Dir)|^(fetch|axios|got|request|urlopen|Request|URL|Uri|HttpGet|HttpPost|curl_easy_setopt)$|(session|client|http|api|request|rest_?template)\w*(\(\))?\.(get|post|put|patch|delete|request|send|do|call|execute|exchange|url|uri|query|form(?!at))\w*$|\.(post|put_?object|upload\w*)(Async)?$/i;
/** An object store takes any name for an object. */
export const OBJECT_CALLS = oneOf("(put|get|head|delete|copy)_?object\\w* upload\\w*");
export const OBJECT_NAMES = oneOf("key (object|blob)_?(key|name)");
export const RESPONSES =
  /(^|\.)(jsonify|(Json|Http|JSON)?Response|render(_template)?|redirect|set_?cookie|emit|send(all|to)?|publish|Ok|JSON|eTag|set_etag)$|^(res|resp|response|reply|w)\.|\bwfile\.write$/i;
export const STORES = oneOf(
  "execute(many|Update)? exec(Context)? query(Row)?(Context)? run insert\\w* save\\w* create update\\w* upsert persist filter(_by)? where find(One|By\\w+)? dump (set|put)(String|Bytes|Item|Property) h?set bind\\w* write\\w* fwrite fputs fprintf",
);

/** How an in-memory collection is made or declared. */
export const EMPTY_COLLECTIONS: [kind: "text" | "list" | "keyed", pattern: RegExp][] = [
  [
    "text",
    /\b(String(Builder|Buffer)|strings\.Builder|bytes\.Buffer|o?stringstream|(String|Bytes)IO|ByteArrayOutputStream|Formatter|(Os)?String::(new|with_capacity)|StringWriter|QString|QByteArray)\b|\bchar\b|\[\d*\]byte|\bbyte\[|\buint8_t\b|std::string\b(?![,>])/,
  ],
  [
    "keyed",
    /^\{\s*\}|\bmap\[|\bsync\.Map\b|\bObject\.create\(null|\bnew(Concurrent|Linked|Identity)?(Hash|Tree|Key)?(Map|Set)\b|\b(Fx|A|Index|Identity)(Hash)?(Map|Set)\b|\b(dict|set|defaultdict|OrderedDict|Counter|Weak\w*Dictionary|(LRU|TTL|LFU)Cache|(Concurrent|Linked|Weak|Sorted|Ordered|Navigable|CopyOnWrite|QMulti)?(Hash|Tree|BTree|Dash|SkipList|Array)?(Map|Set|Dictionary|Table)|(\w+|Q)?Multi(map|set|Hash)|(Hash)?BiMap|Hashtable|SortedList|(unordered_)?(multi)?(map|set)|Q(Hash|Map|Set))\b/,
  ],
  [
    "list",
    /^\[\s*\]|\[\]\w|\b(list|deque|(Array|Linked|CopyOnWriteArray|Q|QString|QByteArray)?List|(Vec|Array|ConcurrentLinked)?Deque|(Q|Concurrent|ConcurrentLinked|LinkedBlocking)?Queue|Concurrent(Bag|Stack)|QVector|Vec|vec|vector|Array|AtomicReference|atomic\.Value)\b/,
  ],
];

/** A type whose instances are written out whole, fields included. */
export const PERSISTED_TYPE =
  /@(Entity|Table|Document|Json\w+|Serializable|dataclass_json)|\[(Serializable|Table|Json\w+|DataContract)|(implements|extends) [\w, .<>]{0,200}\bSerializ(able|e)\b|\bclass \w+\(\s*([\w.]+,\s+)*(\w+\.)*(\w*Model|Base|Document|Schema)\b|extends \w*(Model|Entity)\b|\bself\.__dict__|__getstate__|(?<!def )\b(vars|dumps?|stringify|[sS]erialize\w*)\((self|this)[,)]|`\w+:"/;

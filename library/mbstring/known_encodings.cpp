#include <algorithm>

#include "library/mbstring/encoding.h"
#include "library/standard/strings/text.h"
#include "runtime/errors/errors.h"
#include "runtime/errors/missing.h"

// The encodings by their names. What their bytes mean is for iconv(3) to say.
namespace calf {
namespace {

using Form = Encoding::Form;

constexpr char32_t kAnyNumber = kInvalidCodepoint - 1;
constexpr std::endian kLittle = std::endian::little;

constexpr Encoding system_set(Form form, std::string_view name, std::string_view aliases,
                              const char* system_name = nullptr, const char* mime_name = nullptr) {
    return {name, aliases, form, 1, kMaxCodepoint, std::endian::big, system_name, mime_name};
}

// In the order of PHP's list.
constexpr Encoding kEncodings[] = {
    {"BASE64", "", Form::Base64},
    {.name = "UUENCODE", .form = Form::Uuencode, .other_mime_name = "x-uuencode"},
    {"HTML-ENTITIES", "HTML html", Form::HtmlEntities},
    {.name = "Quoted-Printable", .aliases = "qprint", .form = Form::QuotedPrintable, .other_mime_name = ""},
    {"7bit", "", Form::Units, 1, 0x7F},
    {"8bit", "binary", Form::Units, 1, 0xFF},
    {"UCS-4", "ISO-10646-UCS-4 UCS4", Form::Marked, 4, kAnyNumber},
    {"UCS-4BE", "byte4be", Form::Units, 4, kAnyNumber},
    {"UCS-4LE", "byte4le", Form::Units, 4, kAnyNumber, kLittle},
    {"UCS-2", "ISO-10646-UCS-2 UCS2 UNICODE", Form::Marked, 2, 0xFFFF},
    {"UCS-2BE", "byte2be", Form::Units, 2, 0xFFFF},
    {"UCS-2LE", "byte2le", Form::Units, 2, 0xFFFF, kLittle},
    {"UTF-32", "utf32", Form::Marked, 4},
    {"UTF-32BE", "", Form::Units, 4},
    {"UTF-32LE", "", Form::Units, 4, kMaxCodepoint, kLittle},
    {"UTF-16", "utf16", Form::Marked, 2},
    {"UTF-16BE", "", Form::Units, 2},
    {"UTF-16LE", "", Form::Units, 2, kMaxCodepoint, kLittle},
    {"UTF-8", "utf8", Form::Utf8},
    {"UTF-7", "utf7", Form::Shifting},
    system_set(Form::Shifting, "UTF7-IMAP", "mUTF-7", "UTF-7-IMAP", ""),
    {.name = "ASCII",
     .aliases = "ANSI_X3.4-1968 iso-ir-6 ANSI_X3.4-1986 ISO_646.irv:1991 US-ASCII ISO646-US us IBM367 "
                "IBM-367 cp367 csASCII",
     .form = Form::Units,
     .last_codepoint = 0x7F,
     .other_mime_name = "US-ASCII"},
    {"EUC-JP", "EUC EUC_JP eucJP x-euc-jp", Form::Multibyte},
    system_set(Form::Multibyte, "SJIS", "x-sjis SHIFT-JIS", "SJIS", "Shift_JIS"),
    system_set(Form::Multibyte, "eucJP-win", "eucJP-open eucJP-ms", "EUC-JP-MS", "EUC-JP"),
    system_set(Form::Multibyte, "CP932", "MS932 Windows-31J MS_Kanji", "CP932", "Shift_JIS"),
    system_set(Form::Multibyte, "SJIS-win", "SJIS-ms SJIS-open", "CP932", "Shift_JIS"),
    system_set(Form::Shifting, "JIS", "", "ISO-2022-JP-2", "ISO-2022-JP"),
    {"ISO-2022-JP", "", Form::Shifting},
    {"GB18030", "gb-18030 gb-18030-2000", Form::Multibyte},
    {"Windows-1252", "cp1252", Form::CodePage},
    {"Windows-1254", "CP1254 CP-1254 WINDOWS-1254", Form::CodePage},
    {"ISO-8859-1", "ISO8859-1 latin1", Form::Units, 1, 0xFF},
    {"ISO-8859-2", "ISO8859-2 latin2", Form::CodePage},
    {"ISO-8859-3", "ISO8859-3 latin3", Form::CodePage},
    {"ISO-8859-4", "ISO8859-4 latin4", Form::CodePage},
    {"ISO-8859-5", "ISO8859-5 cyrillic", Form::CodePage},
    {"ISO-8859-6", "ISO8859-6 arabic", Form::CodePage},
    {"ISO-8859-7", "ISO8859-7 greek", Form::CodePage},
    {"ISO-8859-8", "ISO8859-8 hebrew", Form::CodePage},
    {"ISO-8859-9", "ISO8859-9 latin5", Form::CodePage},
    {"ISO-8859-10", "ISO8859-10 latin6", Form::CodePage},
    {"ISO-8859-13", "ISO8859-13", Form::CodePage},
    {"ISO-8859-14", "ISO8859-14 latin8", Form::CodePage},
    {"ISO-8859-15", "ISO8859-15", Form::CodePage},
    {"ISO-8859-16", "ISO8859-16", Form::CodePage},
    system_set(Form::Multibyte, "EUC-CN", "CN-GB EUC_CN eucCN x-euc-cn gb2312", "EUC-CN", "CN-GB"),
    {"CP936", "CP-936 GBK", Form::Multibyte},
    {"EUC-TW", "EUC_TW eucTW x-euc-tw", Form::Multibyte},
    system_set(Form::Multibyte, "BIG-5", "CN-BIG5 BIG-FIVE BIGFIVE", "BIG5", "BIG5"),
    system_set(Form::Multibyte, "CP950", "", "CP950", "BIG5"),
    {"EUC-KR", "EUC_KR eucKR x-euc-kr", Form::Multibyte},
    {"UHC", "CP949", Form::Multibyte},
    {"ISO-2022-KR", "", Form::Shifting},
    {"Windows-1251", "CP1251 CP-1251 WINDOWS-1251", Form::CodePage},
    {"CP866", "CP-866 IBM866 IBM-866", Form::CodePage},
    {"KOI8-R", "KOI8R", Form::CodePage},
    {"KOI8-U", "KOI8U", Form::CodePage},
    {"ArmSCII-8", "ArmSCII8 ARMSCII-8 ARMSCII8", Form::CodePage},
    {"CP850", "CP-850 IBM850 IBM-850", Form::CodePage},
};

consteval const Encoding& known_encoding(std::string_view name) {
    size_t index = 0;
    while (kEncodings[index].name != name) {
        ++index;
    }
    return kEncodings[index];
}

void deprecate_transfer_encoding(Form form) {
    constexpr std::pair<std::string_view, std::string_view> kAdvice[] = {
        {"HTML entities",
         "htmlspecialchars, htmlentities, or mb_encode_numericentity/mb_decode_numericentity"},
        {"Base64", "base64_encode/base64_decode"},
        {"QPrint", "quoted_printable_encode/quoted_printable_decode"},
        {"Uuencode", "convert_uuencode/convert_uudecode"},
    };
    const auto& [what, instead] = kAdvice[static_cast<int>(form) - static_cast<int>(Form::HtmlEntities)];
    deprecated("{}(): Handling {} via mbstring is deprecated; use {} instead", running_function_name(), what,
               instead);
}

} // namespace

std::span<const Encoding> Encoding::all() {
    return kEncodings;
}

const Encoding& Encoding::utf8() {
    return known_encoding("UTF-8");
}

const Encoding& Encoding::ascii() {
    return known_encoding("ASCII");
}

const Encoding& Encoding::bytes() {
    return known_encoding("8bit");
}

const Encoding& Encoding::ucs4() {
    return known_encoding("UCS-4BE");
}

const Encoding* Encoding::find(std::string_view name) {
    if (name.empty()) return nullptr;
    for (const Encoding& encoding : kEncodings) {
        if (equals_ignoring_case(encoding.name, name)) return &encoding;
    }
    for (const Encoding& encoding : kEncodings) {
        if (equals_ignoring_case(encoding.mime_name(), name) || lists_name(encoding.aliases, name))
            return &encoding;
    }
    return nullptr;
}

const Encoding& Encoding::from_argument(const String* name, uint32_t number) {
    MultibyteSettings& settings = multibyte_settings();
    if (!name) return *settings.internal_encoding;
    if (equals_ignoring_case(*name, settings.last_name)) return *settings.last_named;
    const Encoding* encoding = find(*name);
    if (!encoding) {
        note_missing(Missing::Encoding, *name);
        throw_argument_value_error(number, "must be a valid encoding, \"{}\" given", until_nul(*name));
    }
    if (encoding->is_for_transfer()) deprecate_transfer_encoding(encoding->form);
    settings.last_name = name->view();
    settings.last_named = encoding;
    return *encoding;
}

} // namespace calf

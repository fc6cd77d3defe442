#pragma once

#include "library/date/lexer.h"

// The phrases that strtotime() knows. At each point of a text the longest one counts.
namespace calf::date {

inline constexpr Lexer::Part kPhraseParts[] = {
    {"_", "([ \t]|\u00a0|\u202f)+"},
    {"gap", "[ \t.-]*"},
    {"h", "[01]?#|2[0-4]"},
    {"hh", "[01]#|2[0-4]"},
    {"h12", "0?[1-9]|1[0-2]"},
    {"i", "[0-5]?#"},
    {"ii", "[0-5]#"},
    {"s", "<i>|60"},
    {"ss", "<ii>|60"},
    {"am", "(a|p).?m.?($|[\t ])"},
    {"zone", "[(]?<letter><letter>?<letter>?<letter>?<letter>?<letter>?[)]?|[A-Z][a-z]+([_/-]<letter>+)+"},
    {"letter", "[A-Za-z]"},
    {"offset", "(GMT)?[+-](<h>(:?<i>)?|<hh><ii><ss>|<hh>:<ii>:<ss>)"},
    {"m", "0?#|1[0-2]"},
    {"mm", "0#|1[0-2]"},
    {"d", "([0-2]?#|3[01])([s][t]|[nr][d]|[t][h])?"},
    {"dd", "[0-2]#|3[01]"},
    {"y", "##?#?#?"},
    {"week", "####-?W(0[1-9]|[1-4]#|5[0-3])"},
    {"mon", "jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec"},
    {"name of month", "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t(ember)?)?|"
                      "oct(ober)?|(nov|dec)(ember)?"},
    {"month", "<name of month>|II?I?|IV|VI?I?I?|IX|XI?I?"},
    {"month and day", "<month><gap><d>([,.stndrh\t ]+|$)"},
    {"weekday", "(sun|mon|tues|wednes|thurs|fri|satur)days?|sun|mon|tue|wed|thu|fri|sat"},
    {"ordinal", "first|second|third|fourth|fifth|sixth|seventh|eighth?|ninth|tenth|eleventh|twelfth"},
    {"nearby", "next|last|previous|this"},
    {"small unit", "ms|µs|((m|µ|u)?sec|(milli|micro)?second|min(ute)?|hour)s?"},
    {"unit", "<small unit>|(day|forth?night|month|year|weekday)s?|weeks|<weekday>"},
};

enum class Phrase : uint8_t {
    Fields,
    Ignored,
    Yesterday,
    Today,
    Tomorrow,
    Noon,
    Timestamp,
    EdgeOfMonth,
    QuarterHour,
    WeekdayOfMonth,
    FourDigits,
    IsoWeek,
    Ago,
    Weekday,
    NearbyWeek,
    CountInWords,
    CountInDigits,
};

// The fields of a phrase, in their order:
//
//     D, T, Z   it is the text's one date, time or zone
//     y, Y, X   a year that may lack its century, one that does not, and one with a sign
//     m, M      a month as a number, and as a word
//     d, j      a day of the month, and of the year
//     1         no day is given, so it is the first
//     0         no year is given, and an earlier one is forgotten
//     h, i, s   hours, and then any minutes and seconds
//     f, a, z   any fraction, "am" or "pm", and any zone
struct PhraseRule {
    std::string_view pattern;
    std::string_view fields;
    Phrase kind = Phrase::Fields;
};

inline constexpr PhraseRule kPhraseRules[] = {
    {"yesterday", "", Phrase::Yesterday},
    {"now", "", Phrase::Ignored},
    {"noon", "", Phrase::Noon},
    {"midnight|today", "", Phrase::Today},
    {"tomorrow", "", Phrase::Tomorrow},
    {"@-?#+(.#?#?#?#?#?#?)?", "", Phrase::Timestamp},
    {"(first|last) day of", "", Phrase::EdgeOfMonth},
    {"(back|front) of <h>(<_>?<am>)?", "", Phrase::QuarterHour},
    {"(<ordinal>|<nearby>)<_><weekday><_>of", "", Phrase::WeekdayOfMonth},
    {"<h12>([:.]<ii>|[:.]<i>[:.]<ss>)?<_>?<am>", "Thisa"},
    {"<h12>:<ii>:<ss>[:.]#+<am>", "Thisfa"},
    {"t<h>|t?<h>[:.]<i>([:.]<s>(.#+)?)?", "Thisf"},
    {"t?<hh><ii>", "", Phrase::FourDigits},
    {"t?<hh><ii><ss>", "This"},
    {"<m>/<d>(/<y>)?", "Dmdy"},
    {"[+-]?####-<mm>-<dd>|####/<mm>/<dd>/?|####/<m>/<d>", "DXmd"},
    {"##-<mm>-<dd>", "Dymd"},
    {"[+-]#####+-<mm>-<dd>", "DXmd"},
    {"####-<m>", "Dym1"},
    {"<y>-<m>-<d>", "Dymd"},
    {"<d><gap><month>[ .-]*<y>", "DdMy"},
    {"<d>[.\t-]<m>[.-]####", "DdmY"},
    {"<d>[.\t]<m>.##", "Ddmy"},
    {"<month><gap>####", "DMy1"},
    {"####<gap><month>", "DyM1"},
    {"<month><gap><d>[,.stndrh\t ]+<y>", "DMdy"},
    {"<month and day>", "DMd0"},
    {"<d><gap><month>", "DdM"},
    {"####<mm><dd>", "DYmd"},
    {"####<mm><dd>(T<h>:<ii>:<ss>|t<h><ii><ss>)", "TDYmdhis"},
    {"####-<mm>-<dd>T<hh>:<ii>:<ss>.#+<offset>?", "TDYmdhisfz"},
    {"####-<m>-<d>T<h>:<i>:<s>|####:<mm>:<dd> <hh>:<ii>:<ss>", "TDYmdhis"},
    {"####[.-]?(00[1-9]|0[1-9]#|[12]##|3[0-5]#|36[0-6])", "Dyj"},
    {"<week>(-?[0-7])?", "", Phrase::IsoWeek},
    {"<mon>-<dd>-<y>", "DMdy"},
    {"<y>-<mon>-<dd>", "DyMd"},
    {"<d>/<mon>/####:<hh>:<ii>:<ss><_><offset>", "TDdMYhisz"},
    {"####", "Y"},
    {"ago", "", Phrase::Ago},
    {"<weekday>|weekdays?", "", Phrase::Weekday},
    {"<nearby><_>week", "", Phrase::NearbyWeek},
    {"(<ordinal>|<nearby>)<_><unit>", "", Phrase::CountInWords},
    {"<name of month>", "DM"},
    {"<offset>|<zone>", "Zz"},
    {"<month and day><h12>([:.]<ii>|[:.]<i>[:.]<ss>)<_>?<am>", "DMdThisa"},
    {"<month and day>t?<h>[:.]<i>([:.]<s>|[:.]<ss><_>?(<offset>|<zone>))?", "DMdThisZz"},
    {"[+-]*[ \t]*##?#?#?#?#?#?#?#?#?#?#?#?<_>?(<unit>|week)", "", Phrase::CountInDigits},
    {"[ .,\t\n]|\u00a0|\u202f|$", "", Phrase::Ignored},
};

} // namespace calf::date

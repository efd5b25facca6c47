"""One invented table, written in the ways of agencies, archives and instruments."""

import numpy as np
import pytest

from linreg_gui.files.tables.reader import read_pasted

X = [2, 4, 5, 7, 8, 10]
Y = [51.5, 58.1, 60.2, 66.4, 71.3, 75.9]
NUMBERED = ["col1", "col2", "col3", "col4", "col5"]


def rows(form):
    """`form` may also use the row's number n, a year and a place."""
    places = ["Aruba", "Benin", "Chile", "Fiji", "Ghana", "Haiti"]
    return "".join(
        form.format(x=x, y=y, n=n + 1, year=2001 + n, place=places[n]) + "\n"
        for n, (x, y) in enumerate(zip(X, Y, strict=True))
    )


CSV, SPACED, NAMED = rows("{x},{y}"), rows("{x:6} {y:9}"), rows("{place},{x},{y}")
CERTIFIED = """Reference set
Dataset Name:  Ramp (ramp.dat)

File Format:   ASCII
               Certified Values  (lines 31 to 46)
               Data              (lines 61 to 66)

Procedure:     Least Squares
Data:          1 Response Variable (y)
               1 Predictor Variable (x)
               6 Observations
               Observed Data

Model:         Linear Class
               2 Parameters (B0,B1)

               y = B0 + B1*x + e

     Parameter          Estimate             of Estimate

        B0        45.262323073774029     0.232818234301152
        B1         3.00211681802045      0.429796848199937E-03

     Residual
     Standard Deviation   0.884796396144373

     R-Squared            0.999993745883712

Source of Degrees of    Sums of             Mean
Variation  Freedom      Squares            Squares           F Statistic

Regression    1     4255954.13232369   4255954.13232369   5436385.54079785
Residual      4     26.6173985294224   0.782864662630069


"""
STORY = "The gauge was moved on 3 May 1998, and again in 2004, by 12 m.\n" * 70

# The names, then the text. The columns that hold X and Y are looked for among all.
FORMS = {
    "certified values": (["u", "v"], CERTIFIED + "Data:    u     v\n" + SPACED),
    "certified values, no names": (NUMBERED[:2], CERTIFIED + SPACED),
    "certified values, three columns": (
        ["u", "v", "w"],
        CERTIFIED + "Data:    u     v     w\n" + rows("{x:6} {y:9} {n:5}"),
    ),
    "long story, spaces": (NUMBERED[:2], STORY + "\n" + SPACED),
    "long story, commas": (["u", "v"], STORY + "u,v\n" + CSV),
    "long story, tabs": (["u", "v"], STORY + "u\tv\n" + rows("{x}\t{y}")),
    "settings, spaces": (NUMBERED[:2], "Operator: Ann\nGain: 20\nMode: fast\n" + SPACED),
    "settings, commas": (NUMBERED[:2], "Instrument,UV-18\nOperator,Ann\n" + CSV),
    "a setting above the names": (["nm", "Abs"], "Operator,Ann\nnm,Abs\n" + CSV),
    "a setting with a number": (NUMBERED[:2], "Points,6\n" + CSV),
    "settings with a time": (["u", "v"], "Date,2024-03-01\nTime,12:30:00\nu,v\n" + CSV),
    "time series office": (
        NUMBERED[:2],
        '"Title","Output, all firms"\n"CDID","ABCD"\n"Source dataset ID","QX"\n"PreUnit",""\n'
        '"Unit","m"\n"Release date","28-03-2024"\n"Next release","10 May 2024"\n'
        '"Important notes",\n' + rows('"{x}","{y}"'),
    ),
    "spectrometer": (
        NUMBERED[:2],
        "Data from run7.txt Node\nUser: lab\nIntegration Time (sec): 1.0E-1\nScans to average: 1\n"
        ">>>>>Begin Spectral Data<<<<<\n" + rows("{x}\t{y}") + ">>>>>End Spectral Data<<<<<\n",
    ),
    "title of two words": (NUMBERED[:2], "Spring constants\n" + SPACED),
    "comment of two words": (NUMBERED[:2], "# Spring constants\n" + rows("{x} {y}")),
    "comment that is a sentence": (NUMBERED[:3], "# values are rounded\n" + rows("{n} {x} {y}")),
    "comment with a comma": (NUMBERED[:2], "# Roof station, north side\n" + CSV),
    "sentence with a comma": (NUMBERED[:2], "Taken by Ann, checked by Bob\n" + CSV),
    "credit with a comma": (NUMBERED[:2], "# Source: Survey Office, Oslo\n" + CSV),
    "comment far above": (NUMBERED[:2], "# Roof Station\n# Read daily at noon\n#\n" + SPACED),
    "commented names": (["u", "v"], "# Read daily at noon\n#\n#   u     v\n# (s)  (m)\n" + SPACED),
    "commented names with a label": (["u", "v"], "# Columns: u v\n" + SPACED),
    "commented names, tabs": (["u", "v"], "#\tu\tv\n" + rows("{x}\t{y}")),
    "percent comment": (["u", "v"], "% u v\n" + SPACED),
    "names that start with a sign": (["# of rooms", "% let"], "# of rooms,% let\n" + CSV),
    "name that starts with percent": (["% body fat", "v"], "% body fat,v\n" + CSV),
    "names with small words": (["Age of car", "cost of use"], "Age of car, cost of use\n" + CSV),
    "questions": (
        ["How old are you?", "Time for lunch"],
        "How old are you?,Time for lunch\n" + CSV,
    ),
    "lone hash": (["col1", "u", "v"], "#  u  v\n" + rows("{n}  {x}  {y}")),
    "names over later columns": (
        NUMBERED[:4],
        "#             mean    no. days  used\n" + rows("{year}  {n:3}  {x:8}  {y:8}"),
    ),
    "buoy": (
        ["YY", "MM", "WSPD", "ATMP"],
        "#YY  MM WSPD  ATMP\n#yr  mo  m/s  degC\n" + rows("{year} {n:02} {x:4} {y:5}"),
    ),
    "station with a trailing word": (
        ["yyyy", "af", "rain"],
        "Hilltop\nEstimated data is marked with a * after the value.\n"
        "   yyyy   af    rain\n        days      mm\n"
        + rows("   {year} {x:4} {y:7}*  Provisional"),
    ),
    "trailing word after a count": (["day", "u", "v"], "day u v\n" + rows("{n} {x} {y} ok")),
    "trailing word after a label": (["land", "u", "v"], "land,u,v\n" + rows("{place},{x},{y},est")),
    "trailing word, two names": (["u", "v"], "u v\n" + rows("{x} {y} {place}")),
    "row numbers or remarks": (NUMBERED[:4], "a b c\n" + rows("{n} {x} {y} {place}")),
    "printed frame": (
        ["col1", "u", "v", "land"],
        "    u     v   land\n" + rows("{n} {x:3} {y:5} {place:>6}"),
    ),
    "development indicators": (
        ["Country Name", "Code", "1990", "2015"],
        '"Data Source","Indicators",\n\n"Last Updated Date","2024-03-28",\n\n'
        '"Country Name","Code","1990","2015",\n' + rows('"{place}","ABC","{x}","{y}",'),
    ),
    "falling uneven years": (["col1", "2020", "1950"], ",2020,1950\n" + NAMED),
    "years in no order": (
        ["land", "2020", "1950", "2000"],
        "land,2020,1950,2000\n" + rows("{place},{x},{y},{n}"),
    ),
    "years with marks": (["land", "1990", "2023*"], "Table 4\nland,1990,2023*\n" + NAMED),
    "years under a group": (["land", "1990", "2023"], "land,GDP,GDP\nland,1990,2023\n" + NAMED),
    "seasons as names": (["team", "2011-12", "2012-13"], "team,2011-12,2012-13\n" + NAMED),
    "times as names": (["site", "8:00", "9:30"], "site,8:00,9:30\n" + NAMED),
    "flagged statistics": (
        ["unit,geo\\time", "2005", "2020"],
        "unit,geo\\time\t2005 \t2020 \n" + rows("PC,{place}\t{x} b\t{y} ep"),
    ),
    "flags and no names": (NUMBERED[:2], CSV.replace("2,51.5", "2 p,51.5 p")),
    "leading total of rates": (["land", "u", "v"], "land,u,v\nTotal,6.1,63.3\n" + NAMED),
    "leading total with dots": (["land", "u", "v"], "land,u,v\nTotal ........,37,64\n" + NAMED),
    "leading total in words": (["land", "u", "v"], 'land,u,v\n"Total, all lands",36,64\n' + NAMED),
    "leading rounded total": (["land", "u", "v"], "land,u,v\nAll lands,6,384\n" + NAMED),
    "leading total among years": (
        ["year", "u", "v"],
        "year,u,v\nTotal,40,400\n" + rows("{year},{x},{y}"),
    ),
    "second table, caption apart": (
        ["col1", "v"],
        ",v\n" + CSV + "\n Annual: all year \n\n,v\n1,2\n",
    ),
    "second table, no blank line": (
        ["land", "u", "v"],
        "land,u,v\n" + NAMED + "Women,,\nland,u,v\nFiji,1,2\n",
    ),
    "second table, numbered": (["u", "v"], "Table 1\nu v\n" + SPACED + "\nTable 2\nu v\n  1  2\n"),
    "second table with units": (["u", "v"], "u,v\ns,m\n" + CSV + "\n# Run 2\nu,v\ns,m\n1,2\n"),
    "second table of years": (
        ["land", "1990", "2020"],
        "land,1990,2020\n" + NAMED + "\nShares (%)\nland,1990,2020\nFiji,1,2\n",
    ),
    "joined files": (["u", "v"], "Log\nu,v\n" + CSV.replace("7,", "\nLog\nu,v\n7,")),
    "pages": (["u", "v"], "u,v\n" + CSV.replace("7,", "\nPage 2 of 2\nu,v\n7,")),
    "arff": (
        ["the town", "u", "v"],
        "% Shops, 1998\n@RELATION shops\n@ATTRIBUTE 'the town' {a,b,c}\n@ATTRIBUTE u\tREAL\n"
        "@attribute v real [0, 100]\n\n@DATA\n% 6 rows\n" + NAMED,
    ),
    "logger": (
        ["STAMP", "RECORD", "Batt", "Temp"],
        '"TOA5","Hut","CR","123","OS.3","CPU:a.cr","456","Hourly"\n"STAMP","RECORD","Batt","Temp"\n'
        '"TS","RN","Volts","Deg C"\n"","","Min","Avg"\n'
        + rows('"2024-01-0{n} 00:00:00",{n},{x},{y}'),
    ),
    "times between commas": (NUMBERED[:3], "Began: noon\n" + rows("2024-01-01 12:0{n}:00,{x},{y}")),
    "times between spaces": (NUMBERED[:3], rows("2024-01-01 12:0{n}:00  {x}  {y}")),
    "phrases between spaces": (
        ["film", "u", "v"],
        "film  u  v\n" + rows("The Man Who Left {place}  {x}  {y}"),
    ),
    "colons": (["u", "v"], "u:v\n" + rows("{x}:{y}")),
    "start like zlib": (["x^2", "v"], "x^2\tv\n" + rows("{x}\t{y}")),
}


@pytest.mark.parametrize("form", FORMS)
def test_names_and_numbers(form):
    names, text = FORMS[form]
    reading = read_pasted(text)
    columns = reading.data.columns
    assert reading.data.names[: len(names)] == names
    assert not any(np.isfinite(column.values).any() for column in columns[len(names) :])
    values = [column.values.tolist() for column in columns]
    assert values[values.index(X) + 1] == Y
    assert ("No line is clearly a header" in reading.summary) == (names[-1] in NUMBERED)
    assert not any(column.doubt for column in columns)


def test_totals_that_lead_each_group():
    text = "group,u,v\n" + "Total,5,30\nMen,2,10\nWomen,3,20\n" * 3
    assert read_pasted(text).data.columns[1].values.tolist() == [2, 3] * 3


def test_first_row_that_is_near_2000_by_chance_is_data():
    data = read_pasted("A,1850,2050\nB,1200,1400\nC,1750,2300\nD,2400,2600\n").data
    assert (data.names, data.size) == (NUMBERED[:3], 4)


@pytest.mark.parametrize("gaps", [45, 700])
def test_a_series_that_starts_late_keeps_its_name(gaps):
    early = "".join(f"{1000 + n},\n" for n in range(gaps))
    data = read_pasted("year,gdp\n" + early + rows("{year},{y}") * 20).data
    assert (data.names, data.size) == (["year", "gdp"], gaps + 120)


def test_the_line_of_widths_in_an_rdb_file_is_no_row():
    data = read_pasted("agency\tsite\tflow\n5s\t15s\t14n\n" + rows("USGS\t{x}\t{y}")).data
    assert (data.names, data.values(1).tolist()) == (["agency", "site", "flow"], X)

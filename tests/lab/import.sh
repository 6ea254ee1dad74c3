# shellcheck shell=bash
# shellcheck disable=SC2016,SC2154 # programs have variables of their own, and common.bash sets some
# Other tools' timings, as people save them.
# shellcheck source=tests/lab/common.bash
source "$HEDDLE_SOURCE/tests/lab/common.bash"

# expect_import 'VARIANT,SECONDS ...' BYTES [OPTION...]: the bytes are as for printf's %b.
expect_import() {
    rm -rf .heddle
    printf '%b' "$2" >in.csv
    run lab import in.csv "${@:3}"
    expect_rows "$1" 'SELECT variant, seconds FROM results ORDER BY run'
}

# expect_refusal MESSAGE BYTES [OPTION...]
expect_refusal() {
    printf '%b' "$2" >in.csv
    expect_status 2 lab import in.csv "${@:3}"
    expect_match err "$1"
    expect_rows 0 'SELECT count(*) FROM sweeps'
}

test_csv_as_people_save_it() {
    expect_import 'a,1.5 b,2' '\xef\xbb\xbfVariant,Seconds\r\n a , 1.5\r\n\r\n"b",2\r\n,\r\n'
    expect_import 'café,0.0015 b,1.2345' 'name;Time (ms)\rcaf\xe9;1,5\rb;1.234,5'
    expect_import 'a,1.234' 'variant;seconds\na;1,234\n'
    expect_import 'a,1234 b,0.5' 'variant,seconds\na,"1,234"\nb,0.5\n'
    expect_import 'a,1.234' 'variant,seconds\na,"1,234"\n' --decimal comma
    expect_import 'a,1' 'My times,\n"May, June",\n,\nvariant,seconds\n\033[32ma\033[0m,1\nb,NaN\n'
    expect_import 'a,2e-06' 'sep=|\n# by hand\nvariant|time_us\na|2\n'
    expect_import 'a,0.25 b,62.5 c,123.5' 'variant\ttime\na\t250 ms\nb\t1:02.5\nc\t2m3.5s\n'
    expect_import 'in,1.5 in,2.5' 'seconds\n1,5\nseconds\n2,5\n' --column seconds=seconds --decimal comma
    expect_import '"a,""b""",1' 'variant,seconds,\n"a,""b""",1,\nc,NA,\n'
    expect_import 'old,3 new,1' 'n,old,new\n100,3,1\n' --column seconds=old --column seconds=new
    expect_import 'é,1' "$(printf 'variant\tseconds\r\né\t1\r\n' | iconv -t UTF-16 | od -An -v -tx1 | tr -d '\n' | sed 's/ /\\x/g')"
    run lab import in.csv
    expect_match out 'has these timings already'
}

test_an_ambiguous_or_broken_file_is_refused_whole() {
    expect_refusal "^in.csv:3: .*'1,234' could mark decimals or thousands" 'variant,seconds\na,1\nb,"1,234"\n'
    expect_refusal "^in.csv:3: .*another decimal mark" 'variant;seconds\na;1,5\nb;2.5\n'
    expect_refusal "^in.csv:3: .*3 values, under 2 headings" 'variant,seconds\na,1\nb,1,5\n'
    expect_refusal "'mean' and 'median' could hold the seconds" 'variant,mean,median\na,1,2\n'
    expect_refusal "'seconds' and 'seconds'" 'seconds,seconds\n1,2\n'
    expect_refusal 'has no unit' 'variant,time\na,15\n'
    expect_refusal 'another unit' 'time (ms)\n15\n' --unit s
    expect_refusal "^in.csv:2: .*quote is never closed" 'variant,seconds\n"a,1\nb,2\n'
    expect_refusal "^in.csv:3: .*'-1' is not a time" 'seconds\n1\n-1\n'
    expect_refusal "'1e999' is not a time" 'seconds\n1e999\n'
    expect_refusal "'two' is not a number of workers" 'threads,seconds\ntwo,1\n'
    expect_refusal 'no heading' 'a,1\nb,2\n'
    expect_refusal 'not text' 'PK\x03\x04\x00\x00'
    expect_refusal 'is empty' '\n'
    put good.csv seconds 1
    expect_refusal 'no times' 'seconds\n' good.csv
}

test_a_pattern_reads_a_log() {
    expect_import 'a,0.012 b,2' '[1] a took 12 ms (ok)\nnoise\n[2] b took 2s (ok)\n' --pattern '{variant} took {seconds} (ok)'
    expect_import 'my sort,0.005' 'name: my sort; 5 ms\n' --pattern 'name: {variant}; {seconds} ms'
    expect_import 'old,61.5' '\nreal\t1m1,500s\nuser\t0m0,001s\n' --pattern 'real {seconds}' --set variant=old
    configure 'lab: { imports: { timer: { pattern: "{interval} on {workers}: {seconds}", unit: us, set: { host: big } } } }'
    put timer.log 'f on 4: 30' 'g on 4: 10' 'f on 4: 50'
    run lab import timer.log --rule timer
    expect_rows '2,f,3e-05 2,g,1e-05 3,f,5e-05' "SELECT run, interval, seconds FROM results WHERE (host, workers) = ('big', 4)"
    rm -r .heddle
    expect_refusal 'no line matches' 'text\n' --rule timer
    expect_refusal 'needs \{seconds\}' 'text\n' --pattern text
}

test_hyperfine_as_it_is() {
    run hyperfine --runs 3 --shell none --ignore-failure --export-json plain.json true 'sh -c "exit 1"'
    run lab import plain.json
    expect_rows '"sh -c ""exit 1""",failed,3 true,ok,3' 'SELECT variant, state, count(*) FROM results GROUP BY 1'
    run lab report --json true
    expect_json "(.rows[0].seconds / $(jq '.results[0].median' plain.json) - 1 | fabs) < 1e-9"
    run hyperfine --runs 2 --shell none --parameter-list t 1,2 --export-json scan.json 'true -j{t}'
    run lab import scan.json --column workers=t
    expect_rows 'true -j{t},1 true -j{t},2' 'SELECT variant, workers FROM cells WHERE sweep = 2'
    rm -r .heddle
    expect_refusal '^in.csv:1: .*not JSON' '{"results": ['
}

;;; Marking regions.  -*- lexical-binding: t -*-

;; In each case « and » are the selection, and ‹ and › are where the markers must go.

(require 'support)

(defun test-take (mark)
  "Delete MARK, and return a marker where it was."
  (test-find mark)
  (delete-char 1)
  (point-marker))

(defun test-instrument (text)
  "Fill this buffer with TEXT, and mark its selection as r."
  (insert text)
  (c-mode)
  (heddle-instrument (test-take "«") (test-take "»") "r"))

(defun test-function (body)
  (concat "void f(void) {\n" body "\n}\n"))

(ert-deftest widens-to-statements ()
  (dolist (body '("a(); ‹«b();»› c();"
                  "a(); ‹b(«1); c(»2);› d();"
                  "a();« /* ; */ ‹b(\";}\", '}');› // c();\n» d();"
                  "‹for (;;) «a();»› b();"
                  "for (;;) { a(); ‹«b();»› }"
                  "‹for (;;) { a(); «b(); } c();›» d();"
                  "‹«for (;;) { a();» b(); }› c();"
                  "‹if (a) «b();» else if (c) d(); else { e(); }› f();"
                  "‹do { «a(); } while» (b);› c();"
                  "‹int a[2][1] = {{«1»}, {2}};› b();"
                  "‹a = (struct s){«1»};› b();"
                  "‹struct s { «int a;» } b;› c();"
                  "‹a = ({ «b();» 1; });› c();"
                  "a();\n‹#pragma omp parallel \\\n for\n«for (;;) b();»›\nc();"
                  "#pragma omp parallel\n{ ‹«a();»› b(); }"
                  "#pragma omp sections\n{\n«#pragma omp section\n‹a();›»\n}"
                  "‹«cilk_for (;;) { a(); }»› b();"
                  "‹«cilk_scope { a(); }»› b();"
                  "‹«EACH (x) { if (x) break; }»› b();"
                  "‹«while (a) switch (b) { case ':': continue; default: break; }»› c();"
                  "switch (a) { «case 1: ‹b();›» break; }"
                  "«again: ‹a = b ? c : d;›» e();"
                  "‹«#if A\na();\n#else\nb();\n#endif»›\nc();"
                  "#if A\n‹«a();»›\n#endif"))
    (with-temp-buffer
      (insert (test-function body))
      (c-mode)
      (ert-info (body)
        (pcase-let ((`(,start ,end ,from ,to)
                     (mapcar #'marker-position (mapcar #'test-take '("«" "»" "‹" "›")))))
          (should (equal (heddle-statements-around start end) (cons from to))))))))

(ert-deftest refuses-and-changes-nothing ()
  (pcase-dolist (`(,body ,reason)
                 '(("«if (a) return;»" "return on line 2")
                   ("for (;;) { «if (a) break;» }" "break")
                   ("for (;;) { «switch (a) { case 1: continue; }» }" "continue")
                   ("«goto out;» out: ;" "goto")
                   ("switch (a) { case 1: «b(); case 2: c();» }" "label")
                   ("«a();\n#if A\nb();»\n#endif" "#if")
                   ("#if A\n«a();\n#else\nb();»\n#endif" "#if")
                   ("«a(); } void g(void) { b();»" "one function")
                   ("} struct s { «int a;» }; void g(void) {" "one function")
                   ("a(); «/* b(); */» c();" "no statement")
                   ("«a(;»" "balance")))
    (with-temp-buffer
      (ert-info (body)
        (should (string-match-p reason (test-refusal #'test-instrument (test-function body))))
        (should-not (string-match-p "heddle" (buffer-string)))))))

(ert-deftest refuses-names-that-a-report-would-change ()
  (dolist (name (list "" "a\nb" "total" (make-string 56 ?é)))
    (should (string-match-p "name" (test-refusal #'heddle-instrument 1 1 name)))))

(ert-deftest adds-and-removes-markers ()
  (pcase-dolist (`(,before ,after)
                 '(("// Top.\nvoid f(void) {\n\t«a();» // Why.\n}\n"
                    "// Top.\n#include <heddle.h>\nvoid f(void) {\n\theddle_region_begin(\"r\");
\ta(); // Why.\n\theddle_region_end(\"r\");\n}\n")
                   ("#include <a.h>\n#if B\n#include <b.h>\n#endif\nvoid f(void) { «a();» }\n"
                    "#include <a.h>\n#include <heddle.h>\n#if B\n#include <b.h>\n#endif
void f(void) { heddle_region_begin(\"r\"); a(); heddle_region_end(\"r\"); }\n")
                   ("void f(void) {\n#pragma omp for\n  «for (;;) a();\n»}\n"
                    "#include <heddle.h>\nvoid f(void) {\n  heddle_region_begin(\"r\");
#pragma omp for\n  for (;;) a();\n  heddle_region_end(\"r\");\n}\n")))
    (with-temp-buffer
      (test-instrument before)
      (should (equal (buffer-string) after))
      (heddle-uninstrument "r")
      (should (equal (buffer-string) (replace-regexp-in-string "[«»]" "" before))))))

(ert-deftest removes-the-innermost-region ()
  (with-temp-buffer
    (test-instrument (test-function "«a();\nb();»\n// heddle_region_begin(\"no\");"))
    (let ((outer (buffer-string)))
      (heddle-instrument (test-find "b();") (line-end-position) test-odd-interval)
      (should (= 1 (how-many "#include" (point-min))))
      (test-find "b();")
      (test-answer #'heddle-uninstrument "")
      (should (equal test-choices (list "r" test-odd-interval)))
      (should (equal (buffer-string) outer)))))
